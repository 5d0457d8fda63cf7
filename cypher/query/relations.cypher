MATCH (r:Relation) WHERE r.type IS NOT NULL
RETURN r.name AS name, r.type AS type, r.custom AS custom ORDER BY name
