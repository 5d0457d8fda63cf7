UNWIND $keys AS key
MATCH (n:<<label>> {<<key>>: key})
RETURN collect(key) AS key, collect(id(n)) AS id
