MATCH (r:Relation)
WHERE r.name IS :: STRING NOT NULL AND r.type IS :: STRING NOT NULL AND r.type <> ''
RETURN r.name AS name, r.type AS type
ORDER BY name
