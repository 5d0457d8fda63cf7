UNWIND $heads AS head
MATCH (r:RejectedFacts {head: head})
RETURN collect(head) AS head, collect(r.relations) AS relation, collect(r.tails) AS tail,
       collect(r.scores) AS score
