MATCH (n:Noun {id: row.source}) MATCH (a:Adjective {id: row.target})
