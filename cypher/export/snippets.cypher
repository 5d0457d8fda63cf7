// What the corpus says of these pairs of words.
UNWIND range(0, size($heads) - 1) AS i
MATCH (n:Word {id: $heads[i] + '#n'}), (a:Word {id: $tails[i] + '#a'})
MATCH (n)-[c:CANDIDATE]->(a)
WHERE c.digest IS NOT NULL AND c.examples IS :: LIST<STRING NOT NULL> NOT NULL
RETURN collect($heads[i]) AS head, collect($tails[i]) AS tail, collect(c.examples) AS snippets
