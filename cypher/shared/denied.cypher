CASE WHEN toIntegerOrNull(r.denied) > 0 THEN toInteger(r.denied) ELSE 0 END
