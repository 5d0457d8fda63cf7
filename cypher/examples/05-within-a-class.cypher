// The colours and tastes of fruit
MATCH (:Noun {name: 'edible_fruit#n#1'})<-[:HYPERNYM*]-(n:Noun)-[r:HAS_COLOR|HAS_TASTE]->(a)
WHERE NOT r.inferred
RETURN DISTINCT n, r, a ORDER BY r.score DESC LIMIT 45
