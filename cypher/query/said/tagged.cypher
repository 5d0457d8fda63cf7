// How many adjectives WordNet's tagged texts have.
MATCH (:Adjective)<-[sense:HAS_SENSE]-() RETURN sum(sense.tagged) AS total
