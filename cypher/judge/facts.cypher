// The harvested facts between these concepts, accepted or not.
WITH COLLECT {
  MATCH (r:Revised {kind: 'fact'}) WHERE r.source IN $heads AND r.target IN $tails RETURN properties(r)
} AS revisions
CALL (revisions) {
  MATCH (head:Concept)-[r:!KG_RETIRED]->(tail:Concept) WHERE head.text IN $heads AND tail.text IN $tails
  RETURN head.text AS head, <<fact_relation>> AS relation, tail.text AS tail, <<score>> AS score, true AS accepted,
         <<seed>> AS seed, coalesce(r.head_synset, '') AS synset,
         CASE WHEN r.digest IS NULL THEN {} ELSE properties(r) END AS ours
  UNION ALL
  MATCH (n:RejectedFacts) WHERE n.head IN $heads
  UNWIND [i IN range(0, size(n.tails) - 1) WHERE n.tails[i] IN $tails] AS i
  WITH n, i WHERE none(r IN revisions WHERE [r.source, r.relation, r.target] = [n.head, n.relations[i], n.tails[i]])
  RETURN n.head AS head, n.relations[i] AS relation, n.tails[i] AS tail, n.scores[i] AS score, false AS accepted,
         n.origins[i] = 'seed' AS seed, '' AS synset, {inferred: n.origins[i] = 'inferred'} AS ours
  UNION ALL
  UNWIND [r IN revisions WHERE NOT r.now_accepted] AS r
  RETURN r.source AS head, r.relation AS relation, r.target AS tail, r.now_score AS score, false AS accepted,
         r.origin = 'seed' AS seed, r.detail AS synset, {inferred: r.origin = 'inferred'} AS ours
}
RETURN head, relation, tail, score, accepted, seed, ours.patterns AS patterns, ours.examples AS examples,
  ours.sources AS sources, ours.labelled AS labelled, ours.inferred AS inferred, ours.neighbours AS neighbours,
  COLLECT { MATCH (s:Synset {id: synset}) RETURN s.name }[0] AS sense,
  [r IN revisions WHERE [r.source, r.relation, r.target, r.detail] = [head, relation, tail, synset]][0] AS revised
ORDER BY accepted DESC, score DESC, relation, sense
