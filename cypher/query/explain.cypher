// All that the store has on the assertions between these senses, accepted or not.
RETURN COLLECT {
  UNWIND $nouns AS id
  MATCH (n:Noun {id: id})
  WITH n, COLLECT { MATCH (r:Revised {source: n.id, kind: 'assertion'}) RETURN properties(r) } AS revisions
  CALL (n, revisions) {
    MATCH (n)-[r:<<types>>]->(a:Adjective) WHERE a.id IN $adjectives
    RETURN a.id AS adjective, $relation_of[type(r)] AS relation, <<score>> AS score, properties(r) AS edge,
      CASE WHEN r.digest IS NOT NULL THEN r.label END AS label, <<count>> AS count
    UNION ALL
    MATCH (r:Rejected {noun: n.id})
    WITH r, r.adjectives AS adjectives
    UNWIND [i IN range(0, size(adjectives) - 1) WHERE adjectives[i] IN $adjectives] AS i
    WITH r, adjectives, i WHERE none(revised IN revisions WHERE revised.target = adjectives[i])
    RETURN adjectives[i] AS adjective, r.relations[i] AS relation, r.scores[i] AS score, null AS edge,
      r.labels[i] AS label, coalesce(r.counts[i], 0) AS count
    UNION ALL
    UNWIND [r IN revisions WHERE NOT r.now_accepted AND r.target IN $adjectives] AS r
    RETURN r.target AS adjective, r.relation AS relation, r.now_score AS score, null AS edge, null AS label,
      r.count AS count
  }
  MATCH (a:Adjective {id: adjective})
  RETURN {
    noun: n.id, adjective: adjective, relation: relation, score: score, accepted: edge IS NOT NULL, edge: edge,
    label: label, count: count,
    revised: [r IN revisions WHERE r.target = adjective AND r.relation = relation][0],
    in_gloss: [(n)-[m:MENTIONS]->(word:Word) WHERE word.text IN a.lemmas | [word.text, m.place]],
    // Colours mix: a zebra is black and white. A satellite is opposed to the antonym of its head.
    opposite: CASE WHEN edge IS NULL AND relation <> 'hasColor' THEN COLLECT {
      MATCH (n)-[r:<<types>>]->(other:Adjective) WHERE $relation_of[type(r)] = relation AND (
        EXISTS { (a)-[:ANTONYM]-(other) }
        OR a.satellite AND EXISTS { (a)-[:SIMILAR_TO]->()-[:ANTONYM]-(other) }
        OR other.satellite AND EXISTS { (other)-[:SIMILAR_TO]->()-[:ANTONYM]-(a) })
      RETURN {name: other.name, score: <<score>>} AS rival ORDER BY rival.score DESC
    }[0] END
  }
} AS rows,
EXISTS { UNWIND $adjectives AS id MATCH (:Adjective {id: id})-[:IN_RANGE]->() } AS in_range
