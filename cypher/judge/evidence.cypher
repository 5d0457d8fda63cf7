// What the corpus says of these nouns with these adjectives.
MATCH (n:Word)-[c:CANDIDATE]->(a:Word)
WHERE n.id IN $nouns AND a.id IN $adjectives
RETURN n.text AS noun, a.text AS adjective, c.patterns AS patterns, c.counts AS counts, c.mentions AS mentions,
       c.examples AS examples, c.sources AS sources
ORDER BY c.count DESC, noun, adjective
