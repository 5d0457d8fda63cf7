// The properties of ImageNet's synsets, by id
UNWIND ['n07749582', 'n07739125'] AS wnid
MATCH (n:Noun {id: substring(wnid, 1) + '-n'})-[r:HAS_SIZE|HAS_SHAPE|HAS_WEIGHT|HAS_COLOR]->(a)
RETURN wnid, n.name AS noun, r.relation AS relation, r.adjective AS adjective, r.score AS score
ORDER BY wnid, relation, score DESC
