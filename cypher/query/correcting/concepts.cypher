// The first of these heads, and the first of these tails, that is a concept.
RETURN [text IN $heads WHERE EXISTS { (:Concept {text: text}) }][0] AS head,
       [text IN $tails WHERE EXISTS { (:Concept {text: text}) }][0] AS tail
