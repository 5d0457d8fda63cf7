// Remove an edge. The next `kg correct` takes it as your no
MATCH (:Noun {name: 'lemon#n#1'})-[r:HAS_PRICE]->(:Adjective {name: 'cheap#a#1'})
DELETE r
