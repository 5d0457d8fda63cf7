// The words whose usual sense is a kind or instance of each noun, and those for its siblings.
UNWIND $nouns AS id
MATCH (n:Noun {id: id})
RETURN id,
  COLLECT {
    MATCH (n)<-[:HYPERNYM|INSTANCE_OF*]-()<-[:HAS_SENSE {number: 1}]-(w) RETURN DISTINCT w.text
  } AS members,
  COLLECT {
    MATCH (n)-[:HYPERNYM|INSTANCE_OF]->()<-[:HYPERNYM|INSTANCE_OF]-()<-[:HAS_SENSE {number: 1}]-(w)
    RETURN DISTINCT w.text
  } AS siblings
