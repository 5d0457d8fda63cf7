MATCH (n:<<label>>)
WITH n, n.<<key>> AS key WHERE key IS :: STRING NOT NULL
RETURN collect(key) AS key, collect(id(n)) AS id
