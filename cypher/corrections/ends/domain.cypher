MATCH (n:Noun {id: row.source}) MATCH (a:Relation {name: row.target})
