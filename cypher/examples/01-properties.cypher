// A noun's properties, sense by sense
MATCH (w:Word {text: 'lemon'})-[s:HAS_SENSE]->(n:Noun)-[r]->(a:Adjective)
WHERE r.relation IS NOT NULL
RETURN w, s, n, r, a ORDER BY r.salience DESC LIMIT 25
