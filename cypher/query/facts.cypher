UNWIND $heads AS head
MATCH (c:Concept {text: head})
RETURN head, COLLECT {
  MATCH (c)-[r]->(tail:Concept)
  WHERE r.score >= $min_score AND ($fact_relations IS NULL OR r.relation IN $fact_relations)
  RETURN [r.relation, tail.text, r.score, r.seed, r.count, r.head_synset]
  ORDER BY r.score DESC, r.count DESC, r.relation, tail.text
} AS facts
