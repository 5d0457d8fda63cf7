// The nouns and phrases of which the corpus says these adjectives.
UNWIND $adjectives AS adjective
MATCH (:Word {id: adjective + '#a'})<-[c:CANDIDATE]-(p) WHERE c.count > 0
WITH p, collect([adjective, c.count]) AS counts
RETURN p.text AS text, counts, COUNT { (p)-[:CANDIDATE]->() } AS adjectives, p:Phrase AS phrase
