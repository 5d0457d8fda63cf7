MATCH (:Concept)-[r]->(:Concept) WHERE r.digest IS NOT NULL
RETURN DISTINCT r.relation AS name ORDER BY name
