// The senses in a relation's range or domain.
MATCH (s)-[r:<<type>>]->(:Relation {name: $relation})
RETURN collect(id(s)) AS node, collect(coalesce(toFloatOrNull(r.score), 1.0)) AS score
