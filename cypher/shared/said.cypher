{
  noun: <<said_noun>>, noun_sense: toStringOrNull(n.name), noun_synset: toStringOrNull(n.id),
  relation: toStringOrNull(r.relation),
  adjective: <<said_adjective>>, adjective_sense: toStringOrNull(a.name), adjective_synset: toStringOrNull(a.id),
  count: <<count>>, denied: <<denied>>, score: <<score>>, quote: toStringOrNull(r.quote)
}
