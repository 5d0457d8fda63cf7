// Those of these words that WordNet lacks and the corpus says of something.
UNWIND $words AS word
MATCH (a:Phrase {text: word}) WHERE EXISTS { ()-[:SAID_TO_BE]->(a) }
RETURN word
