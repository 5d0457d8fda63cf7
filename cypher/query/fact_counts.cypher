MATCH (head:Concept)-[r]->(:Concept)
WHERE r.score >= $min_score AND ($fact_relations IS NULL OR r.relation IN $fact_relations)
RETURN r.relation AS relation, count(DISTINCT head) AS subjects, 0 AS inferred, sum(toInteger(r.seed)) AS seeds,
  collect(CASE WHEN NOT r.seed THEN r.score END) AS scores
ORDER BY relation
