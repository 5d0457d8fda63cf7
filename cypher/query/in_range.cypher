// Whether any relation has one of these senses as a value.
RETURN EXISTS { MATCH (a:Adjective)-[:IN_RANGE]->() WHERE a.id IN $adjectives } AS found
