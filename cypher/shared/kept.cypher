$relation_of[type(r)] IN $relations AND ($min_score = 0 OR <<score>> >= $min_score)
  AND NOT ($attested AND (<<inferred>> OR <<inherited_from>> IS NOT NULL))
