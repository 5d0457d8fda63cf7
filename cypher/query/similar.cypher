// The weighted Jaccard similarity, by salience, of other nouns to one whose $properties are given.
UNWIND $properties AS own
MATCH (a:Adjective {id: own.adjective})<-[r:<<types>>]-(n:Noun)
WHERE $relation_of[type(r)] = own.relation AND <<kept>> AND coalesce(n.id <> $noun, true)
WITH n, own, min(<<adjective>>) AS adjective, max(<<salience>>) AS salience
WITH n, adjective, CASE WHEN salience < own.salience THEN salience ELSE own.salience END AS common
ORDER BY common DESC, adjective
WITH n, sum(common) AS common, collect(DISTINCT adjective) AS shared
WHERE common > 0
CALL (n) { MATCH (n)-[r:<<types>>]->(:Adjective) WHERE <<kept>> RETURN sum(<<salience>>) AS total }
RETURN <<sense>> AS sense, common / ($total + total - common) AS score, shared
ORDER BY round(score, 9) DESC, n.id LIMIT $limit
