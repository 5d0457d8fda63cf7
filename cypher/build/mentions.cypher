// The words of the other part of speech in the glosses of these senses.
UNWIND $ids AS id
MATCH (:Synset {id: id})-[m:MENTIONS]->(word:Word)
WHERE m.digest IS NOT NULL
RETURN collect(id) AS synset, collect(word.text) AS word, collect(m.place) AS place
