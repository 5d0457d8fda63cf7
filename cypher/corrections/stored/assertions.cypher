// The accepted assertions with these adjectives.
UNWIND $adjectives AS id
MATCH (a:Adjective {id: id})<-[r:<<types>>]-(n:Noun) WHERE n.id IS :: STRING NOT NULL
RETURN collect({
  type: type(r), source: n.id, target: id, relation: $relation_of[type(r)], score: <<score>>, accepted: true,
  origin: <<origin>>, count: <<count>>
}) AS rows
