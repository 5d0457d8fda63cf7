// The range of a relation: all the tastes
MATCH (:Relation {name: 'hasTaste'})<-[r:IN_RANGE]-(a)
RETURN a.name AS adjective, a.gloss AS gloss, r.score AS score ORDER BY score DESC, adjective LIMIT 100
