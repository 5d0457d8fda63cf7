// The nouns whose magnitudes are within $bounds. Those that WordNet's tagged text uses most come first.
MATCH (n:Noun)
WHERE all(bound IN $bounds WHERE n[bound.key] > 0 AND
  CASE bound.sign WHEN 1 THEN n[bound.key] > bound.limit ELSE n[bound.key] < bound.limit END)
WITH n WHERE <<of_kind>>
OPTIONAL MATCH (n)<-[has:HAS_SENSE]-()
WITH n, sum(has.tagged) AS uses ORDER BY uses DESC, n.id LIMIT $limit
RETURN <<sense>> AS sense
