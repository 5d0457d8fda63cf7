UNWIND $nodes AS node
MATCH (s) WHERE id(s) = node
RETURN collect(s.id) AS id, collect(coalesce(s.lemmas, [])) AS lemmas, collect(coalesce(s.gloss, '')) AS gloss,
       collect(CASE WHEN $examples THEN coalesce(s.examples, []) ELSE [] END) AS examples,
       collect(coalesce(s.lexname, '')) AS lexname, collect(coalesce(s.instance, false)) AS instance
