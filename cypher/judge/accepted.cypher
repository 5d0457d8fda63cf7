// One relation's accepted assertions.
MATCH (n:Noun)-[r:<<type>>]->(a:Adjective)
WITH n, r, a ORDER BY n.id, a.id
RETURN collect([n.id, a.id, n.name, a.name, n.gloss, a.gloss, <<score>>, <<inferred>>]) AS rows
