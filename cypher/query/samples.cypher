// A digest is a hash, so its order is a random one that does not change between runs.
CALL () {
  MATCH (:Noun)-[r:<<types>>]->(:Adjective) WHERE <<kept>>
  RETURN r, r.noun AS head, r.adjective AS tail
  UNION ALL
  MATCH (head:Concept)-[r]->(tail:Concept)
  WHERE NOT r.seed AND r.score >= $min_score AND ($fact_relations IS NULL OR r.relation IN $fact_relations)
  RETURN r, head.text AS head, tail.text AS tail
}
WITH r, head, tail ORDER BY r.digest
WITH r.relation AS relation, collect({head: head, tail: tail, score: r.score, inferred: r.inferred}) AS sample
RETURN relation, sample[..$size] AS sample
