// A node to which the user has added a label, property or edge becomes the user's. The others go.
UNWIND $c0 AS id
MATCH (n) WHERE id(n) = id
REMOVE n.digest
WITH n
WHERE all(label IN labels(n) WHERE label IN $labels)
  AND all(key IN keys(n) WHERE key IN $owned)
  AND NOT EXISTS { (n)-[r]-() WHERE r.digest IS NULL }
DETACH DELETE n
