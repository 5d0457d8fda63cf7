// The harvested facts between these concepts, accepted or not.
CALL () {
  MATCH (head:Concept)-[r:!KG_RETIRED]->(tail:Concept) WHERE head.text IN $heads AND tail.text IN $tails
  WITH head, r, tail, CASE WHEN r.digest IS NULL THEN {} ELSE properties(r) END AS ours
  RETURN head.text AS head, <<fact_relation>> AS relation, tail.text AS tail, <<score>> AS score, true AS accepted,
         <<seed>> AS seed, ours.patterns AS patterns, ours.examples AS examples, ours.sources AS sources,
         ours.labelled AS labelled, ours.inferred AS inferred, ours.neighbours AS neighbours,
         COLLECT { MATCH (s:Synset {id: ours.head_synset}) RETURN s.name }[0] AS sense
  UNION ALL
  MATCH (n:RejectedFacts) WHERE n.head IN $heads
  UNWIND [i IN range(0, size(n.tails) - 1) WHERE n.tails[i] IN $tails] AS i
  RETURN n.head AS head, n.relations[i] AS relation, n.tails[i] AS tail, n.scores[i] AS score,
         false AS accepted, n.origins[i] = 'seed' AS seed, [] AS patterns, [] AS examples, [] AS sources,
         false AS labelled, n.origins[i] = 'inferred' AS inferred, [] AS neighbours, null AS sense
}
RETURN head, relation, tail, score, accepted, seed, patterns, examples, sources, labelled, inferred, neighbours, sense
ORDER BY accepted DESC, score DESC, relation, sense
