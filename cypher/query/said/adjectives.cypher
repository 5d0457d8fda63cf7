// How often each adjective is stated, and how often WordNet's tagged texts have it.
// A phrase's counts are also its head's, so they are left out.
MATCH (n)-[r:SAID_TO_BE]->(a) WHERE NOT (n:Phrase AND n.text CONTAINS ' ')
WITH <<said_adjective>> AS adjective, sum(<<count>>) AS count, sum(CASE WHEN <<said_kept>> THEN 1 ELSE 0 END) AS kept
OPTIONAL MATCH (:Word {id: adjective + '#a'})-[sense:HAS_SENSE]->()
RETURN adjective, count, kept > 0 AS kept, sum(sense.tagged) AS tagged
