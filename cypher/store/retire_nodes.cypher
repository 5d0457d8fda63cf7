// A node to which the user has added a label, property or edge becomes the user's. The others go.
UNWIND range(0, size($c0) - 1) AS i
MATCH (n) WHERE id(n) = $c0[i]
REMOVE n.digest
WITH n, $c1[i] AS ourLabels, $c2[i] AS ourKeys
WHERE all(label IN labels(n) WHERE label IN ourLabels)
  AND all(key IN keys(n) WHERE key IN ourKeys)
  AND NOT EXISTS { (n)-[r]-() WHERE r.digest IS NULL }
DETACH DELETE n
