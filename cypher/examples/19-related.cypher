// The senses nearest to a sense, along which labels spread
MATCH (n:Noun {name: 'apple#n#1'})-[r:RELATED]->(near:Noun)
RETURN n, r, near ORDER BY r.weight DESC
