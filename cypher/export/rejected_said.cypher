UNWIND $nouns AS noun
MATCH (r:RejectedSaid {noun: noun})
WITH noun, properties(r) AS lists
UNWIND range(0, size(lists.scores) - 1) AS i
WITH noun, lists, i, [text IN [lists.noun_synsets[i], lists.relations[i], lists.adjective_synsets[i]] |
  CASE text WHEN '-' THEN '' ELSE text END] AS optional
RETURN collect(noun) AS head, collect(optional[0]) AS head_synset, collect(optional[1]) AS relation,
       collect(lists.adjectives[i]) AS tail, collect(optional[2]) AS tail_synset,
       collect(lists.counts[i]) AS count, collect(lists.denied[i]) AS denied, collect(lists.scores[i]) AS score
