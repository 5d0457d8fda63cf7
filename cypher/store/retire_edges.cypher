// What the user has put on an edge outlives it, on an edge that states nothing.
UNWIND range(0, size($c0) - 1) AS i
MATCH (source)-[r]->(target) WHERE id(r) = $c0[i]
FOREACH (_ IN CASE WHEN all(key IN keys(r) WHERE key IN keys({<<nulls>>})) THEN [] ELSE [1] END |
  CREATE (source)-[retired:KG_RETIRED]->(target)
  SET retired = properties(r), retired += {<<nulls>>}, retired.retired_type = type(r)
)
DELETE r
