CASE WHEN 0 <= toFloatOrNull(r.salience) <= 1 THEN toFloat(r.salience) ELSE <<score>> END
