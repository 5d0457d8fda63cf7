UNWIND range(0, size($c0) - 1) AS i
MATCH (source) WHERE id(source) = $c0[i]
MATCH (target) WHERE id(target) = $c1[i]
CREATE (source)-[:<<type>> {<<properties>>}]->(target)
