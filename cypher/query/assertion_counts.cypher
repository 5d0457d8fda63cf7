MATCH (n:Noun)-[r:<<types>>]->(:Adjective) WHERE <<kept>>
WITH $relation_of[type(r)] AS relation, n, <<inferred>> AS inferred, <<score>> AS score
RETURN relation, count(DISTINCT n) AS subjects, sum(toInteger(inferred)) AS inferred, 0 AS seeds,
  collect(score) AS scores
