MATCH (n:Concept {text: row.source}) MATCH (a:Concept {text: row.target})
