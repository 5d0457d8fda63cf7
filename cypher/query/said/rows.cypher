// What is said of these words, in any sense or none, and of these senses, under any word.
CALL () {
  UNWIND $words AS word
  MATCH (:Word {id: word + '#n'})-[:HAS_SENSE]->(n:Noun)-[r:SAID_TO_BE]->() WHERE <<said_noun>> = word
  RETURN r
  UNION
  UNWIND $words AS word
  MATCH (:Phrase {text: word})-[r:SAID_TO_BE]->()
  RETURN r
  UNION
  UNWIND $synsets AS id
  MATCH (:Noun {id: id})-[r:SAID_TO_BE]->()
  RETURN r
}
WITH r, startNode(r) AS n, endNode(r) AS a
RETURN <<said>> AS said, coalesce(<<said_kept>>, false) AS kept,
  CASE WHEN $groups AND size(r.groups) = size(r.group_counts) = size(r.group_denied)
    THEN r {.groups, .group_counts, .group_denied} END AS tallies
