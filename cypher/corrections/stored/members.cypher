// The ranges or domains that these senses are in.
UNWIND $synsets AS id
MATCH (:Synset {id: id})-[r:<<type>>]->(relation:Relation) WHERE relation.name IS :: STRING NOT NULL
RETURN collect({
  type: type(r), source: id, target: relation.name, relation: relation.name, score: <<score>>, accepted: true,
  origin: <<origin>>
}) AS rows
