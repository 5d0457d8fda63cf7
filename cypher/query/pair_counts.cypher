// How often the corpus says each synonym of these adjective senses: of these nouns, and of any.
UNWIND $adjectives AS id
MATCH (:Adjective {id: id})<-[:HAS_SENSE]-(a:Word)
WITH a, collect(id) AS senses
CALL (a) {
  MATCH (n)-[c:CANDIDATE]->(a)
  RETURN sum(c.count) AS total, sum(CASE WHEN n.id IN $nouns THEN c.count ELSE 0 END) AS joint
}
RETURN a.text AS adjective, senses, joint, total
