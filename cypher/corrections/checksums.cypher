// For each type: a number that changes if an edge comes or goes. It reads no property, and so is quick.
MATCH (n:<<source>>)-[r:<<types>>]->(a:<<target>>)
RETURN type(r) AS type, sum((id(n) + 1) * (id(a) + 7919) % 999999937) AS checksum
