MATCH (:Concept)-[r:!KG_RETIRED]->(:Concept)
WITH DISTINCT type(r) AS type, coalesce(toStringOrNull(r.relation), '') AS relation
RETURN collect(type) AS type, collect(relation) AS relation
