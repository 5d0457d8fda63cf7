// For each noun: the words that can mean a kind or instance of it, each with the share of its use that does, and
// the words whose usual sense is its sibling. A sense's use is its tag count plus 1 / its number, as in the build.
UNWIND $nouns AS id
MATCH (n:Noun {id: id})
RETURN id,
  COLLECT {
    MATCH (n)<-[:HYPERNYM|INSTANCE_OF*]-(kind)
    WITH DISTINCT kind
    MATCH (kind)<-[has:HAS_SENSE]-(w)
    WITH w, sum(coalesce(has.tagged, 0) + 1.0 / has.number) AS use
    MATCH (w)-[has:HAS_SENSE]->()
    WITH w, use, sum(coalesce(has.tagged, 0) + 1.0 / has.number) AS total
    RETURN [w.text, use / total]
  } AS members,
  COLLECT {
    MATCH (n)-[:HYPERNYM|INSTANCE_OF]->()<-[:HYPERNYM|INSTANCE_OF]-()<-[:HAS_SENSE {number: 1}]-(w)
    RETURN DISTINCT w.text
  } AS siblings
