// Each noun's assertions and, where it may need them, those of its nearest hypernyms.
// People inherit nothing, and nothing is inherited from the top of WordNet: `object`, `animal`, `food`.
UNWIND $nouns AS id
MATCH (n:Noun {id: id})
WITH n, COLLECT { MATCH (n)-[r:<<types>>]->(a:Adjective) WHERE <<kept>> RETURN <<assertion>> } AS own
RETURN n.id AS id, own, CASE
  WHEN $hypernyms = 0 OR ($hypernyms = 1 AND own <> []) OR n.lexname IN ['noun.person', 'noun.group'] THEN []
  ELSE COLLECT {
    MATCH path = (n)-[:HYPERNYM|INSTANCE_OF*1..4]->(h)
    WHERE h.lexname <> 'noun.Tops' AND EXISTS { (h)-[r:<<types>>]->(:Adjective) WHERE <<kept>> }
    WITH h ORDER BY length(path), h.id LIMIT $hypernyms
    RETURN [h.name, COLLECT { MATCH (h)-[r:<<types>>]->(a:Adjective) WHERE <<kept>> RETURN <<assertion>> }]
  } END AS hypernyms
