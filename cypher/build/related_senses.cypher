// The nearest senses of these senses.
UNWIND $ids AS id
MATCH (:Synset {id: id})-[r:RELATED]->(other:Synset)
WHERE r.digest IS NOT NULL
RETURN collect(id) AS source, collect(other.id) AS target, collect(r.weight) AS weight,
       collect(coalesce(r.overlap, 0.0)) AS overlap
