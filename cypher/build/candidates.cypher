// The candidates of these nouns.
UNWIND $ids AS id
MATCH (n:Word {id: id})-[c:CANDIDATE]->(a:Word)
WHERE c.digest IS NOT NULL
RETURN collect(n.text) AS noun, collect(a.text) AS adjective, collect(c.count) AS count,
       collect(c.patterns) AS patterns, collect(c.mentions) AS mentions,
       collect(c.ngrams) AS ngrams, collect(c.files) AS files
