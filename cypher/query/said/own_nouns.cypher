// Those of these words that WordNet lacks and the corpus describes, even if no row was accepted.
UNWIND $words AS word
MATCH (n:Phrase {text: word}) WHERE EXISTS { (n)-[:SAID_TO_BE]->() } OR EXISTS { (:RejectedSaid {noun: word}) }
RETURN word
