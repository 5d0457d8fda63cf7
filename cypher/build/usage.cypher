// The candidates that have one of these words at either end.
UNWIND $ids AS id
MATCH (:Word {id: id})-[c:CANDIDATE]-(:Word)
WHERE c.digest IS NOT NULL
WITH DISTINCT c
RETURN collect(startNode(c).text) AS noun, collect(endNode(c).text) AS adjective,
       collect(c.patterns) AS patterns, collect(c.mentions) AS mentions
