// Those of these pairs of words that are said rows, accepted or not, in the order of the lists.
UNWIND $nouns AS noun
UNWIND $adjectives AS adjective
WITH noun, adjective, noun + '\t' + adjective AS words
WHERE EXISTS { (:Word {id: noun + '#n'})-[:HAS_SENSE]->(n)-[r:SAID_TO_BE]->(a) WHERE <<detail>> = words }
  OR EXISTS { (n:Phrase {text: noun})-[r:SAID_TO_BE]->(a) WHERE <<detail>> = words }
  OR EXISTS { (r:RejectedSaid {noun: noun}) WHERE adjective IN r.adjectives }
  OR EXISTS { (:Revised {kind: 'said', detail: words}) }
RETURN noun, adjective
