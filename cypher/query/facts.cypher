UNWIND $heads AS text
MATCH (head:Concept {text: text})
RETURN text AS head, COLLECT {
  MATCH (head)-[r]->(tail:Concept) WHERE <<fact_kept>>
  WITH {
    relation: <<fact_relation>>, tail: tail.text, score: <<score>>, seed: <<seed>>,
    count: coalesce(toIntegerOrNull(r.count), 0), head_synset: toStringOrNull(r.head_synset)
  } AS fact
  RETURN fact ORDER BY fact.score DESC, fact.count DESC, fact.relation, fact.tail
} AS facts
