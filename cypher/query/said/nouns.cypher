// The nouns that are described most.
MATCH (n)-[r:SAID_TO_BE]->() WHERE <<said_kept>>
RETURN <<said_noun>> AS noun, sum(<<count>> + <<denied>>) AS total
ORDER BY total DESC, noun LIMIT $limit
