// The candidates of a noun, before senses are chosen
MATCH (:Word {id: 'snow#n'})-[c:CANDIDATE]->(a)
RETURN a.text AS adjective, c.count AS stated, c.negated AS denied, c.examples AS examples
ORDER BY stated DESC LIMIT 25
