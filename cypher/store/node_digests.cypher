MATCH (n:<<labels>>)
WHERE n.<<digest>> IS NOT NULL AND n.<<key>> IS NOT NULL
RETURN collect(id(n)) AS id, collect(n.<<digest>>) AS digest, collect(n.<<key>>) AS key
