// The nouns that have an assertion.
MATCH (n:Noun) WHERE EXISTS { (n)-[r:<<types>>]->(:Adjective) WHERE <<kept>> }
RETURN collect(<<sense>>) AS senses
