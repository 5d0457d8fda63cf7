// Which kinds of noun the senses of these adjectives suit.
MATCH (p:Preference) WHERE p.word IN $words
RETURN p.word AS word, p.weights AS weights
