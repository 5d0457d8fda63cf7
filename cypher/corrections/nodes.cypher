MATCH (n:<<label>>) WHERE n.kind IN $kinds AND n.id IS NOT NULL
RETURN collect(properties(n)) AS nodes
