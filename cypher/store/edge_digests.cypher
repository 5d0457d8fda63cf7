MATCH (source:<<source>>)-[r:<<types>>]->(target:<<target>>)
WITH source, r, target, r.digest AS digest
WHERE digest IS NOT NULL
RETURN type(r) AS type, collect(id(r)) AS `<id>`, collect(digest) AS digest,
  collect(id(source)) AS source, collect(id(target)) AS target
