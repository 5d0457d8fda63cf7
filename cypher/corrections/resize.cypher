UNWIND $rows AS row
MATCH (n:Noun {id: row.noun})
SET n += row.properties
