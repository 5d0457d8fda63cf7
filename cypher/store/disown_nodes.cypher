UNWIND $c0 AS id
MATCH (n) WHERE id(n) = id
REMOVE n.<<digest>>
