// The harvested facts between these concepts, accepted or not.
CALL () {
  MATCH (head:Concept)-[r:!KG_RETIRED]->(tail:Concept) WHERE head.text IN $heads AND tail.text IN $tails
  WITH head, r, tail, CASE WHEN r.digest IS NULL THEN {} ELSE properties(r) END AS ours
  RETURN head.text AS head, <<fact_relation>> AS relation, tail.text AS tail, <<score>> AS score, true AS accepted,
         <<seed>> AS seed, ours.patterns AS patterns, ours.examples AS examples, ours.sources AS sources
  UNION ALL
  MATCH (n:RejectedFacts) WHERE n.head IN $heads
  UNWIND [i IN range(0, size(n.tails) - 1) WHERE n.tails[i] IN $tails] AS i
  RETURN n.head AS head, n.relations[i] AS relation, n.tails[i] AS tail, n.scores[i] AS score,
         false AS accepted, false AS seed, [] AS patterns, [] AS examples, [] AS sources
}
RETURN head, relation, tail, score, accepted, seed, patterns, examples, sources
ORDER BY accepted DESC, score DESC, relation
