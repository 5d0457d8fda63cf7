MATCH (head:Concept)-[r]->(tail:Concept) WHERE <<fact_kept>>
WITH <<fact_relation>> AS relation, head, <<seed>> AS seed, <<inferred>> AS inferred, <<score>> AS score
RETURN relation, count(DISTINCT head) AS subjects, sum(toInteger(inferred)) AS inferred,
  sum(toInteger(seed)) AS seeds, collect(CASE WHEN NOT seed THEN score END) AS scores
ORDER BY relation
