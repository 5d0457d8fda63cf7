// The harvested facts between these concepts, accepted or not.
CALL () {
  MATCH (head:Concept)-[r]->(tail:Concept) WHERE head.text IN $heads AND tail.text IN $tails
  RETURN head.text AS head, coalesce(r.relation, type(r)) AS relation, tail.text AS tail, r.score AS score,
         true AS accepted, r.seed AS seed, r.patterns AS patterns, r.examples AS examples, r.sources AS sources
  UNION ALL
  MATCH (n:RejectedFacts) WHERE n.head IN $heads
  UNWIND [i IN range(0, size(n.tails) - 1) WHERE n.tails[i] IN $tails] AS i
  RETURN n.head AS head, n.relations[i] AS relation, n.tails[i] AS tail, n.scores[i] AS score,
         false AS accepted, false AS seed, [] AS patterns, [] AS examples, [] AS sources
}
RETURN head, relation, tail, score, accepted, seed, patterns, examples, sources
ORDER BY accepted DESC, score DESC, relation
