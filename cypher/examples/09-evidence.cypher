// What the corpus says of a noun, with sentences
MATCH (:Word {id: 'snow#n'})-[c:CANDIDATE]->(a)
RETURN a.text AS adjective, c.count AS stated, c.negated AS denied, c.examples AS examples
ORDER BY stated DESC LIMIT 25
