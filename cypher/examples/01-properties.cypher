// A noun's properties, sense by sense
MATCH (:Word {text: 'lemon'})-[:HAS_SENSE]->(n:Noun)-[r]->(a:Adjective)
WHERE NOT r:SAID_TO_BE|KG_RETIRED|ATTRIBUTE|DERIVED_FROM
RETURN n, r, a ORDER BY r.salience DESC LIMIT 20
