// A noun's hypernyms, and what they are like
MATCH path = (:Noun {name: 'lemon#n#1'})-[:HYPERNYM*1..3]->(kind)
OPTIONAL MATCH (kind)-[r]->(a:Adjective) WHERE type(r) IN COLLECT { MATCH (relation:Relation) RETURN relation.type }
RETURN path, r, a ORDER BY coalesce(r.salience, 1) DESC LIMIT 25
