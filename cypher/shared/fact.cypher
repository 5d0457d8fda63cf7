{
  head: head.text, relation: <<fact_relation>>, tail: tail.text, score: <<score>>, seed: <<seed>>,
  count: coalesce(toIntegerOrNull(r.count), 0), head_synset: toStringOrNull(r.head_synset), inferred: <<inferred>>
}
