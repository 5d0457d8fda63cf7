CASE WHEN toIntegerOrNull(r.count) > 0 THEN toInteger(r.count) ELSE 0 END
