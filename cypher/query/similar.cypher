// The weighted Jaccard similarity, by salience, of other nouns to one whose $properties are given.
UNWIND $properties AS own
MATCH (a:Adjective {id: own.adjective})<-[r:<<types>>]-(n:Noun)
WHERE r.relation = own.relation AND <<kept>> AND n.id <> $noun
WITH n, r, CASE WHEN r.salience < own.salience THEN r.salience ELSE own.salience END AS common
ORDER BY common DESC, r.adjective
WITH n, sum(common) AS common, collect(DISTINCT r.adjective) AS shared
WHERE common > 0
CALL (n) { MATCH (n)-[r:<<types>>]->() WHERE <<kept>> RETURN sum(r.salience) AS total }
RETURN <<sense>> AS sense, common / ($total + total - common) AS score, shared
ORDER BY round(score, 9) DESC, n.id LIMIT $limit
