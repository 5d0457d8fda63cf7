// The domain of a relation: things that have a temperature
MATCH (:Relation {name: 'hasTemperature'})<-[r:IN_DOMAIN]-(n)
RETURN n.name AS noun, n.gloss AS gloss, r.score AS score ORDER BY score DESC, noun LIMIT 100
