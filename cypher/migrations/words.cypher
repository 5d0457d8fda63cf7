// A property of this name that the user has set stays.
UNWIND range(0, size($id) - 1) AS i
MATCH (n:Synset {id: $id[i]}) WHERE n.word IS NULL
SET n.word = $word[i]
