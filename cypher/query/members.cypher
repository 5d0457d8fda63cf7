// A relation's range or domain.
MATCH (:Relation {name: $relation})<-[member:IN_RANGE|IN_DOMAIN]-(n:Synset)
WHERE type(member) = $membership AND member.score >= $min_score
WITH n, member.score AS score,
  COUNT { (n)-[r:<<types>>]-() WHERE NOT ($attested AND r.inferred) } AS assertions
WHERE assertions > 0 OR NOT $attested
RETURN <<sense>> AS sense, score, assertions
ORDER BY round(score, 2) DESC, assertions DESC, n.id LIMIT $limit
