// A value that the user set may have no interval, and counts only if it is a positive number.
UNWIND $nouns AS id
MATCH (n:Noun {id: id})
WITH id, n, [key IN ['length_m', 'mass_kg'] | CASE WHEN n[key] > 0 THEN {
  value: toFloat(n[key]),
  low: toFloat(CASE WHEN n[key + '_low'] > 0 THEN n[key + '_low'] ELSE n[key] END),
  high: toFloat(CASE WHEN n[key + '_high'] > 0 THEN n[key + '_high'] ELSE n[key] END),
  inferred: coalesce(n[key + '_inferred'] = true, false)
} END] AS magnitudes
RETURN id, magnitudes[0] AS length, magnitudes[1] AS mass, coalesce(n.likeliest_for, []) AS likeliest_for
