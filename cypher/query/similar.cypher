// The weighted Jaccard similarity, by salience, of other nouns to one whose distinct $properties are given.
UNWIND $properties AS own
MATCH (a:Adjective {id: own.adjective})<-[r:<<types>>]-(n:Noun)
WHERE $relation_of[type(r)] = own.relation AND <<kept>> AND coalesce(n.id <> $noun, true)
WITH n, own, collect(r)[0] AS r, max(<<salience>>) AS salience
WITH n, r, CASE WHEN salience < own.salience THEN salience ELSE own.salience END AS common
WITH n, sum(common) AS common, collect({edge: r, common: common}) AS shared
WHERE common > 0
WITH n, common, shared ORDER BY common DESC
WITH collect({noun: n, common: common, shared: shared}) AS candidates

// Thousands of nouns share one vague property, and no noun scores above common / $total. So the scores of those that
// share most tell which of the others need not be read.
CALL (candidates) {
  UNWIND CASE WHEN size(candidates) > $limit THEN candidates[..$limit] END AS candidate
  WITH candidate.noun AS n, candidate.common AS common
  <<jaccard>>
  RETURN coalesce(min(score), 0) AS least
}
UNWIND [each IN candidates WHERE round(each.common / $total, 9) >= round(least, 9)] AS candidate
WITH candidate.noun AS n, candidate.common AS common, candidate.shared AS shared
<<jaccard>>
ORDER BY round(score, 9) DESC, n.id LIMIT $limit
RETURN <<sense>> AS sense, score, COLLECT {
  UNWIND shared AS each
  WITH each.edge AS r, endNode(each.edge) AS a, each.common AS weight
  WITH <<adjective>> AS adjective, max(weight) AS weight
  RETURN adjective ORDER BY weight DESC, adjective
} AS shared
