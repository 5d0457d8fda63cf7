UNWIND $nouns AS id
MATCH (n:Noun {id: id})
RETURN id, COLLECT { MATCH (n)-[r:<<types>>]->(a:Adjective) WHERE <<kept>> RETURN <<assertion>> } AS assertions
