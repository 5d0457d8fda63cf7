UNWIND $heads AS head
MATCH (r:RejectedFacts {head: head})
WITH head, r.relations AS relations, r.tails AS tails, r.scores AS scores
UNWIND range(0, size(scores) - 1) AS i
RETURN collect(head) AS head, collect(relations[i]) AS relation, collect(tails[i]) AS tail,
       collect(scores[i]) AS score
