// Format 1 has no `origins`: all its rejected facts come from text.
UNWIND $heads AS head
MATCH (r:RejectedFacts {head: head})
WITH head, r.relations AS relations, r.tails AS tails, r.scores AS scores, r.origins AS origins
UNWIND [i IN range(0, size(scores) - 1) WHERE $seeds OR coalesce(origins[i] <> 'seed', true)] AS i
RETURN collect(head) AS head, collect(relations[i]) AS relation, collect(tails[i]) AS tail,
       collect(scores[i]) AS score,
       collect(CASE WHEN origins[i] IN ['seed', 'inferred'] THEN origins[i] ELSE 'harvested' END) AS origin
