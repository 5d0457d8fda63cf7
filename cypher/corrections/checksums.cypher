// For each type: a number that changes if an edge comes or goes. It reads no property, and so is quick.
MATCH (n:<<source>>)-[r:<<types>>]->(a:<<target>>)
RETURN type(r) AS type, <<checksum>> AS checksum
