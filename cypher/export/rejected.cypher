UNWIND $synsets AS synset
MATCH (r:Rejected {noun: synset})
RETURN collect(synset) AS head_synset, collect(r.relations) AS relation, collect(r.adjectives) AS tail_synset,
       collect(r.scores) AS score, collect(r.inferred) AS inferred
