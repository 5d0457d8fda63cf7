// The next keys in an index.
MATCH (n:<<label>>)
WHERE n.<<key>> > $after
WITH n.<<key>> AS key ORDER BY key LIMIT $size
RETURN collect(key) AS keys
