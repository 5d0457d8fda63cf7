CALL (row) { MATCH (n:Noun {id: row.source}) RETURN n UNION ALL MATCH (n:Phrase {text: row.source}) RETURN n }
CALL (row) { MATCH (a:Adjective {id: row.target}) RETURN a UNION ALL MATCH (a:Phrase {text: row.target}) RETURN a }
