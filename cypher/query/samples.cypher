// A digest is a hash, so its order is a random one that does not change between runs.
CALL () {
  MATCH (:Noun)-[r:<<types>>]->(:Adjective) WHERE <<kept>>
  RETURN r, $relation_of[type(r)] AS relation
  UNION ALL
  MATCH (head:Concept)-[r]->(tail:Concept) WHERE NOT <<seed>> AND <<fact_kept>>
  RETURN r, <<fact_relation>> AS relation
}
WITH r, relation ORDER BY r.digest
WITH relation, collect(r)[..$size] AS edges
RETURN relation, COLLECT {
  UNWIND edges AS r
  WITH r, startNode(r) AS n, endNode(r) AS a
  RETURN {
    head: CASE WHEN n:Concept THEN n.text ELSE <<noun>> END,
    tail: CASE WHEN a:Concept THEN a.text ELSE <<adjective>> END,
    score: <<score>>, inferred: <<inferred>>
  }
} AS sample
