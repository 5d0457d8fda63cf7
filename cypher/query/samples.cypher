// A digest is a hash, so its order is a random one that does not change between runs.
CALL () {
  MATCH (n:Noun)-[r:<<types>>]->(a:Adjective) WHERE <<kept>>
  RETURN r, $relation_of[type(r)] AS relation, <<noun>> AS head, <<adjective>> AS tail
  UNION ALL
  MATCH (head:Concept)-[r]->(tail:Concept) WHERE NOT <<seed>> AND <<fact_kept>>
  RETURN r, <<fact_relation>> AS relation, head.text AS head, tail.text AS tail
}
WITH r, relation, head, tail ORDER BY r.digest, head, tail
WITH relation, collect({head: head, tail: tail, score: <<score>>, inferred: <<inferred>>}) AS sample
RETURN relation, sample[..$size] AS sample
