// kg's accepted assertions that no correction names.
MATCH (n:Noun)-[r:<<types>>]->(a:Adjective)
WHERE r.digest IS NOT NULL AND r.asserted IS NULL AND ($nouns IS NULL OR n.id IN $nouns)
RETURN collect(n.id) AS noun, collect($relation_of[type(r)]) AS relation, collect(a.id) AS adjective,
  collect(<<score>>) AS score
