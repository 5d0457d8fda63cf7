// What is said of these nouns with these adjectives, accepted or not, and all that is said with these senses.
CALL () {
  CALL () {
    UNWIND $nouns AS word
    MATCH (:Word {id: word + '#n'})-[:HAS_SENSE]->(:Noun)-[r:SAID_TO_BE]->() RETURN r
    UNION
    UNWIND $nouns AS word
    MATCH (:Phrase {text: word})-[r:SAID_TO_BE]->() RETURN r
  }
  WITH r, startNode(r) AS n, endNode(r) AS a WHERE <<said_adjective>> IN $adjectives
  RETURN r
  UNION
  UNWIND $senses AS id
  MATCH (:Adjective {id: id})<-[r:SAID_TO_BE]-() RETURN r
}
WITH r, startNode(r) AS n, endNode(r) AS a
WITH collect({
  type: 'SAID_TO_BE', source: coalesce(n.id, n.text), target: coalesce(a.id, a.text), detail: <<detail>>,
  relation: coalesce(toStringOrNull(r.relation), ''), score: <<score>>, accepted: true, origin: <<origin>>,
  count: <<count>>, denied: <<denied>>
}) AS accepted
RETURN accepted + COLLECT {
  UNWIND $nouns AS word
  MATCH (r:RejectedSaid {noun: word})
  UNWIND [i IN range(0, size(r.adjectives) - 1) WHERE r.adjectives[i] IN $adjectives] AS i
  RETURN {
    type: 'SAID_TO_BE', source: coalesce(nullIf(r.noun_synsets[i], '-'), word),
    target: coalesce(nullIf(r.adjective_synsets[i], '-'), r.adjectives[i]), detail: word + '\t' + r.adjectives[i],
    relation: coalesce(nullIf(r.relations[i], '-'), ''), score: r.scores[i], accepted: false, origin: 'said',
    count: r.counts[i], denied: r.denied[i]
  }
} AS rows
