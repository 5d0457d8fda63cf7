// Each noun sense with its best fact whose tail is one of $tails, or begins with one of $beginnings.
// A fact that names no sense counts for the first sense of its head.
CALL () {
  MATCH (tail:Concept) WHERE tail.text IN $tails RETURN tail
  UNION
  UNWIND $beginnings AS beginning
  MATCH (tail:Concept) WHERE tail.text STARTS WITH beginning RETURN tail
}
MATCH (head:Concept)-[r]->(tail) WHERE <<fact_kept>>
WITH <<fact>> AS fact
WITH fact, coalesce(
  fact.head_synset, COLLECT { MATCH (:Word {id: fact.head + '#n'})-[:HAS_SENSE {number: 1}]->(s) RETURN s.id }[0]
) AS id
ORDER BY fact.score DESC, fact.tail, fact.head
WITH id, collect(fact)[0] AS best
MATCH (n:Noun {id: id}) WHERE <<of_kind>>
RETURN <<sense>> AS sense, best AS fact
