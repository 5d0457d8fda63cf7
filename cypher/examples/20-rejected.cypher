// What was scored for a noun and rejected
MATCH (n:Noun {name: 'apple#n#1'})
MATCH (rejected:Rejected {noun: n.id})
UNWIND range(0, size(rejected.scores) - 1) AS i
MATCH (a:Adjective {id: rejected.adjectives[i]})
RETURN rejected.relations[i] AS relation, a.name AS adjective, rejected.scores[i] AS score
ORDER BY score DESC LIMIT 25
