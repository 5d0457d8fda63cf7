// What your text says of a noun, typical or not
MATCH (:Word {id: 'snow#n'})-[:HAS_SENSE]->()-[r:SAID_TO_BE {noun: 'snow'}]->()
RETURN r.adjective AS adjective, r.relation AS relation, r.count AS stated, r.denied AS denied, r.quote AS quote
ORDER BY stated DESC LIMIT 25
