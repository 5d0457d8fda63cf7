// Your corrections
MATCH (c:Correction)
RETURN c.number AS number, c.head AS head, c.relation AS relation, c.tail AS tail, c.label AS yes, c.origin AS origin
ORDER BY number DESC LIMIT 100
