// The ranges that the senses of these adjectives are in, surest first.
UNWIND $words AS word
MATCH (:Word {id: word + '#a'})-[:HAS_SENSE]->(sense)-[r:IN_RANGE]->(relation:Relation)
WITH sense, relation ORDER BY r.score DESC, relation.name
RETURN collect(sense.id) AS adjective_synset, collect(relation.name) AS relation
