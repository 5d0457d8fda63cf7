// A noun's hypernyms, and what they are like
MATCH path = (:Noun {name: 'lemon#n#1'})-[:HYPERNYM*1..3]->(kind)
OPTIONAL MATCH (kind)-[r]->(a:Adjective) WHERE NOT r:SAID_TO_BE|KG_RETIRED|ATTRIBUTE|DERIVED_FROM
RETURN path, r, a ORDER BY coalesce(r.salience, 1) DESC LIMIT 15
