// What is said with these adjectives, in any sense or none, and with these senses, of any word. The commonest come first.
CALL () {
  UNWIND $words AS word
  MATCH (:Word {id: word + '#a'})-[:HAS_SENSE]->(a:Adjective)<-[r:SAID_TO_BE]-() WHERE <<said_adjective>> = word
  RETURN r
  UNION
  UNWIND $words AS word
  MATCH (:Phrase {text: word})<-[r:SAID_TO_BE]-()
  RETURN r
  UNION
  UNWIND $synsets AS id
  MATCH (:Adjective {id: id})<-[r:SAID_TO_BE]-()
  RETURN r
}
WITH r, startNode(r) AS n, endNode(r) AS a WHERE <<said_kept>> AND <<count>> > 0 AND <<of_kind>>
WITH r, n, a ORDER BY <<count>> DESC, <<said_noun>>, <<said_adjective>> LIMIT $limit
RETURN <<said>> AS said, CASE WHEN n:Noun THEN <<sense>> END AS sense
