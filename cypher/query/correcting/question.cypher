// What a person needs to judge an assertion.
MATCH (n:Noun {id: $noun})-[r:<<types>>]->(a:Adjective {id: $adjective})
WITH n, r, a, <<noun>> AS noun, <<adjective>> AS adjective LIMIT 1
RETURN noun, n.name AS noun_sense, n.gloss AS noun_gloss, adjective, a.name AS adjective_sense,
  a.gloss AS adjective_gloss,
  COLLECT { MATCH (:Word {id: noun + '#n'})-[c:CANDIDATE]->(:Word {id: adjective + '#a'}) RETURN c.examples[0] }[0] AS quote
