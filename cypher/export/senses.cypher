UNWIND $nodes AS node
MATCH (w:Word)-[r:HAS_SENSE]->(s)
WHERE id(s) = node AND r.digest IS NOT NULL
RETURN collect(s.id) AS synset, collect(w.id) AS word, collect(r.number) AS number, collect(r.key) AS key,
       collect(r.tagged) AS tagged
