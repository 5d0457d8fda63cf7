// What two nouns have in common
MATCH (x:Noun {name: 'lemon#n#1'})-[r]->(a:Adjective)<-[s]-(y:Noun {name: 'apple#n#1'})
WHERE type(r) = type(s) AND NOT r:SAID_TO_BE
RETURN x, r, a, s, y ORDER BY r.salience + s.salience DESC LIMIT 8
