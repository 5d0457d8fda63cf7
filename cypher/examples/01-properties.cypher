// A noun's properties, sense by sense
MATCH (:Word {text: 'lemon'})-[:HAS_SENSE]->(n:Noun)-[r]->(a:Adjective)
WHERE r.relation IS NOT NULL
RETURN n, r, a ORDER BY r.salience DESC LIMIT 20
