// Fruit by mass, with its length
MATCH (:Noun {name: 'edible_fruit#n#1'})<-[:HYPERNYM*1..2]-(n:Noun)
WHERE n.mass_kg > 0
RETURN DISTINCT n.word AS fruit, n.mass_kg AS kilograms, n.length_m AS metres
ORDER BY kilograms DESC LIMIT 25
