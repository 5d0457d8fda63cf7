CASE WHEN toFloatOrNull(r.score) < 0 THEN 0.0 WHEN toFloatOrNull(r.score) <= 1 THEN toFloat(r.score) ELSE 1.0 END
