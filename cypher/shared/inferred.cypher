coalesce(r.inferred = true AND r.digest IS NOT NULL, false)
