UNWIND $words AS id
MATCH (w:Word {id: id})-[has:HAS_SENSE]->(s:Synset)
WITH id, has, s ORDER BY has.number
RETURN id, collect([s.id, s.name, s.gloss, s.lemmas, has.number, has.key, has.proper, s.satellite]) AS senses
UNION ALL
UNWIND $synsets AS id
MATCH (s:Synset {id: id})
RETURN id, [[s.id, s.name, s.gloss, s.lemmas, 0, '', false, s.satellite]] AS senses
