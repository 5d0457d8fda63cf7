UNWIND range(0, size($c0) - 1) AS i
MATCH ()-[r]->() WHERE id(r) = $c0[i]
SET r += {<<properties>>}
