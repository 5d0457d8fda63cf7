// What colour is a lemon?
MATCH (:Noun {name: 'lemon#n#1'})-[r:HAS_COLOR]->(a)
RETURN r.adjective AS colour, a.name AS sense, r.score AS score, r.inferred AS inferred ORDER BY score DESC
