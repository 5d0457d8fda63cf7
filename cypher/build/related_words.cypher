// The nearest words of these words, and their senses.
UNWIND $ids AS id
MATCH (:Word {id: id})-[r:RELATED]->(other)
WHERE r.digest IS NOT NULL
RETURN collect(id) AS source, collect(other.id) AS target, collect(r.weight) AS weight
