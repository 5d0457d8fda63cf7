// A relation's patterns, from the highest value of the property $by down.
MATCH (p:Pattern {relation: $relation})
WITH p ORDER BY p[$by] IS NULL, p[$by] DESC, p.text LIMIT $limit
RETURN p.text AS pattern, round(p.theta, 3) AS theta, round(p.phi, 3) AS phi, round(p.pmi, 2) AS pmi,
       p.seeds AS seeds, p.cluster AS cluster
