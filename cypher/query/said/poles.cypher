// For each word in a sense: that sense's head, which is itself unless it is a satellite, and the opposite heads.
// The antonyms of the word's other senses count too, since `friendly` and `unfriendly` may get senses that are none.
UNWIND $adjectives AS adjective
MATCH (a:Adjective {id: adjective.synset})
WITH adjective, coalesce([(a)-[:SIMILAR_TO]->(head) WHERE a.satellite = true | head][0], a) AS pole
RETURN adjective.word AS word, adjective.synset AS synset, pole.id AS pole, COLLECT {
  MATCH (pole)-[:ANTONYM]-(other) RETURN other.id AS id
  UNION
  MATCH (:Word {id: adjective.word + '#a'})-[:HAS_SENSE]->()-[:ANTONYM]-(other) RETURN other.id AS id
} AS opposites
