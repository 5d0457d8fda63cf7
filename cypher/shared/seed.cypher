coalesce(r.seed = true, false)
