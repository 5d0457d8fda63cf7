MATCH (n:Adjective {id: row.source}) MATCH (a:Relation {name: row.target})
