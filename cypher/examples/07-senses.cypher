// The senses of a word, with glosses
MATCH (:Word {text: 'hot'})-[s:HAS_SENSE]->(sense)
RETURN sense.name AS name, sense.id AS id, sense.gloss AS gloss,
  [(sense)-[:IN_RANGE]->(relation) | relation.name] AS ranges
ORDER BY sense.pos, s.number
