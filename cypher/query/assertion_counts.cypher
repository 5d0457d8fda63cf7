MATCH (n:Noun)-[r:<<types>>]->(:Adjective) WHERE <<kept>>
WITH r.relation AS relation, n, r.inferred AS inferred, r.score AS score
RETURN relation, count(DISTINCT n) AS subjects, sum(toInteger(inferred)) AS inferred, 0 AS seeds,
  collect(score) AS scores
