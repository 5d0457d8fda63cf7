UNWIND $nouns AS noun
MATCH (r:RejectedSaid {noun: noun})
WITH noun, properties(r) AS lists
UNWIND range(0, size(lists.scores) - 1) AS i
RETURN collect(noun) AS head, collect(lists.noun_synsets[i]) AS head_synset, collect(lists.relations[i]) AS relation,
       collect(lists.adjectives[i]) AS tail, collect(lists.adjective_synsets[i]) AS tail_synset,
       collect(lists.counts[i]) AS count, collect(lists.denied[i]) AS denied, collect(lists.scores[i]) AS score
