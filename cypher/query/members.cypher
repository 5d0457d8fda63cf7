// A relation's range or domain.
MATCH (:Relation {name: $relation})<-[r:IN_RANGE|IN_DOMAIN]-(n:Noun|Adjective) WHERE type(r) = $membership
WITH n, max(<<score>>) AS score
WHERE score >= $min_member_score
WITH n, score, COUNT { (n)-[r:<<types>>]-() WHERE <<kept>> } AS assertions
WHERE assertions > 0 OR NOT $attested
RETURN <<sense>> AS sense, coalesce(toStringOrNull(n.word), '') AS word, score, assertions
ORDER BY round(score, 2) DESC, assertions DESC, n.id LIMIT $limit
