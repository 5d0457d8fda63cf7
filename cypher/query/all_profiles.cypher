MATCH (n:Noun)-[r:<<types>>]->(a:Adjective) WHERE <<kept>>
WITH n, collect(<<assertion>>) AS assertions
RETURN <<sense>> AS sense, assertions ORDER BY sense.id
