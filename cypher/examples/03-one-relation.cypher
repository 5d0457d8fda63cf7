// What colour is a lemon?
MATCH (:Noun {name: 'lemon#n#1'})-[r:HAS_COLOR]->(a)
RETURN a.name AS colour, r.score AS score, r.inferred AS inferred ORDER BY score DESC
