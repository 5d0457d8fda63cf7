CASE WHEN r.digest IS NOT NULL THEN toStringOrNull(r.inherited_from) END
