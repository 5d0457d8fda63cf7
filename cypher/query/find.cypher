// $adjectives has a list of senses for each word. A noun needs one sense of every word.
UNWIND range(0, size($adjectives) - 1) AS word
UNWIND $adjectives[word] AS id
MATCH (a:Adjective {id: id})<-[r:<<types>>]-(n:Noun) WHERE <<kept>>
WITH n, word, r ORDER BY <<score>> DESC, id, type(r)
WITH n, word, collect(r)[0] AS best ORDER BY word
WITH n, collect(best) AS found
WHERE size(found) = size($adjectives)
WITH n, found, reduce(product = 1.0, r IN found | product * <<score>> * <<salience>>) AS rank
WHERE ($among IS NULL OR n.id IN $among) AND <<of_kind>>
WITH n, found ORDER BY rank DESC, n.id LIMIT $limit
RETURN <<sense>> AS sense, COLLECT { UNWIND found AS r WITH r, endNode(r) AS a RETURN <<assertion>> } AS assertions
