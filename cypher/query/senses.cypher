UNWIND $words AS id
MATCH (:Word {id: id})-[has:HAS_SENSE]->(n:Noun|Adjective|Verb|Adverb)
WITH id, has, n ORDER BY has.number
RETURN id, collect({
  sense: <<sense>>, number: has.number, key: coalesce(toStringOrNull(has.key), ''),
  proper: has.proper, satellite: n.satellite, instance: n.instance
}) AS senses
UNION ALL
UNWIND $synsets AS id
MATCH (n:Synset {id: id})
RETURN id, [{sense: <<sense>>}] AS senses
