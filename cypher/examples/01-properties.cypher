// A noun's properties, sense by sense
MATCH (:Word {text: 'lemon'})-[:HAS_SENSE]->(n:Noun)-[r]->(a:Adjective)
WHERE type(r) IN COLLECT { MATCH (relation:Relation) RETURN relation.type }
RETURN n, r, a ORDER BY r.salience DESC LIMIT 20
