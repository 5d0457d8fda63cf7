// The colours and tastes of fruit
MATCH (:Noun {name: 'edible_fruit#n#1'})<-[:HYPERNYM*1..2]-(n:Noun)
WITH DISTINCT n, COUNT { (n)-[:SAID_TO_BE]->() } AS attested ORDER BY attested DESC, n.name LIMIT 6
CALL (n) {
  MATCH (n)-[r:HAS_COLOR]->(a) RETURN r, a ORDER BY r.score DESC LIMIT 1
  UNION
  MATCH (n)-[r:HAS_TASTE]->(a) RETURN r, a ORDER BY r.score DESC LIMIT 1
}
RETURN n, r, a
