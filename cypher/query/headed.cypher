// Of $words, and of the phrases that end in one: those of which the corpus says any adjective.
CALL () {
  UNWIND $words AS word
  MATCH (p:Word {id: word + '#n'}) RETURN p
  UNION
  MATCH (p:Phrase) WHERE split(p.text, ' ')[-1] IN $words RETURN p
}
WITH p, COUNT { (p)-[:CANDIDATE]->() } AS adjectives WHERE adjectives > 0
RETURN p.text AS text, [] AS counts, adjectives, p:Phrase AS phrase
