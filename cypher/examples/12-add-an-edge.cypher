// Add an edge. The next `kg correct` takes it as your yes
MATCH (n:Noun {name: 'lemon#n#1'}), (a:Adjective {name: 'cheap#a#1'})
MERGE (n)-[r:HAS_PRICE]->(a)
RETURN n, r, a
