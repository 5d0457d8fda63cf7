UNWIND $synsets AS synset
MATCH (r:Rejected {noun: synset})
WITH synset, r.relations AS relations, r.adjectives AS adjectives, r.scores AS scores, r.inferred AS inferred
UNWIND range(0, size(scores) - 1) AS i
RETURN collect(synset) AS head_synset, collect(relations[i]) AS relation, collect(adjectives[i]) AS tail_synset,
       collect(scores[i]) AS score, collect(inferred[i]) AS inferred
