// What the accepted assertions between these senses record.
MATCH (n:Noun)-[r]->(a:Adjective)
WHERE n.id IN $nouns AND a.id IN $adjectives AND EXISTS { (:Relation {type: type(r)}) }
RETURN n.id AS noun, a.id AS adjective, properties(r) AS edge
