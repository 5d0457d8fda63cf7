r.relation IN $relations AND r.score >= $min_score AND NOT ($attested AND r.inferred)
