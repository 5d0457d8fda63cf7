// Every scored member of a range.
CALL () {
  MATCH (a:Adjective)-[r:IN_RANGE]->(relation:Relation)
  RETURN relation.name AS relation, a.id AS synset, coalesce(r.score, 1.0) AS score, true AS accepted
  UNION ALL
  MATCH (n:Outside {stage: 'range'})
  UNWIND range(0, size(n.scores) - 1) AS i
  RETURN n.relation AS relation, n.synsets[i] AS synset, n.scores[i] AS score, false AS accepted
}
RETURN collect(relation) AS relation, collect(synset) AS synset, collect(score) AS score,
       collect(accepted) AS accepted
