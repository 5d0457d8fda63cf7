// The corpus's commonest nouns, and its commonest adjectives.
MATCH (topic:Topic) WHERE topic.digest IS NOT NULL
RETURN [word IN topic.words | topic.pos] AS pos, topic.words AS word, topic.weights AS weight
