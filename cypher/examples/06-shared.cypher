// What two nouns have in common
MATCH (x:Noun {name: 'lemon#n#1'})-[r]->(a:Adjective)<-[s]-(y:Noun {name: 'apple#n#1'})
WHERE r.relation = s.relation
RETURN x, r, a, s, y
