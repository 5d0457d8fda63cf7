MATCH (o:Outside {id: $stage + ' ' + $relation})
RETURN o.synsets AS synset, o.scores AS score
