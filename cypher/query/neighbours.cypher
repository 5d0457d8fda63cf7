MATCH (a) WHERE id(a) = <<node>>
MATCH path = (a)-[r]-(o)
WHERE (a:Relation OR NOT r:RELATED|MENTIONS|CANDIDATE|IN_DOMAIN|IN_RANGE|KG_RETIRED) AND (a:Word OR NOT r:HAS_SENSE)
WITH path, r, o, CASE WHEN r:SAID_TO_BE THEN 1 WHEN r.score IS NULL AND o = startNode(r) THEN 2 ELSE 0 END AS rank
ORDER BY rank, r.salience DESC, r.count DESC, r.score DESC, id(o)
WITH collect([path, id(o)]) AS known
UNWIND [each IN known WHERE NOT each[1] IN [<<drawn>>]][..<<limit>>] AS each
RETURN each[0] AS path, size(known) AS allNeighboursCount
