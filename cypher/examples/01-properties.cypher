// What is typical of a thing
MATCH (n:Noun {name: 'lemon#n#1'})-[r]->(a:Adjective)
WHERE NOT r:SAID_TO_BE|KG_RETIRED|ATTRIBUTE|DERIVED_FROM
WITH n, a, r ORDER BY r.salience DESC
WITH n, coalesce(a.word, a.name) AS word, collect(r)[0] AS r
RETURN n, r, endNode(r) AS a ORDER BY r.salience DESC LIMIT 8
