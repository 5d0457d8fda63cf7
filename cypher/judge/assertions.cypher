// Every scored assertion about these noun senses.
UNWIND $nouns AS noun
CALL (noun) {
  MATCH (:Noun {id: noun})-[r]->(a:Adjective), (relation:Relation) WHERE relation.type = type(r)
  RETURN relation.name AS relation, a.id AS adjective, coalesce(toFloatOrNull(r.score), 1.0) AS score,
         true AS accepted, CASE WHEN r.digest IS NOT NULL THEN r.label END AS label
  UNION ALL
  MATCH (n:Rejected {noun: noun})
  WITH n, COLLECT { MATCH (revised:Revised {source: noun, kind: 'assertion'}) RETURN revised.target } AS revised
  UNWIND [i IN range(0, size(n.scores) - 1) WHERE NOT n.adjectives[i] IN revised] AS i
  RETURN n.relations[i] AS relation, n.adjectives[i] AS adjective, n.scores[i] AS score, false AS accepted,
         n.labels[i] AS label
  UNION ALL
  MATCH (n:Revised {source: noun, kind: 'assertion', now_accepted: false})
  RETURN n.relation AS relation, n.target AS adjective, toFloat(n.now_score) AS score, false AS accepted, null AS label
}
WITH * WHERE adjective IN $adjectives
RETURN collect(relation) AS relation, collect(noun) AS noun, collect(adjective) AS adjective,
       collect(score) AS score, collect(accepted) AS accepted, collect(coalesce(label, '')) AS label
