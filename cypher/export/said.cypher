// What is said of these senses and of these words that WordNet lacks. '' stands for no relation.
CALL () {
  UNWIND $nodes AS node MATCH (n) WHERE id(n) = node RETURN n
  UNION ALL
  UNWIND $phrases AS text MATCH (n:Phrase {text: text}) RETURN n
}
MATCH (n)-[r:SAID_TO_BE]->(a:Adjective|Phrase)
RETURN collect(id(n)) AS head_node, collect(id(a)) AS tail_node,
       collect(<<said_noun>>) AS head, collect(<<said_adjective>>) AS tail,
       collect(coalesce(toStringOrNull(r.relation), '')) AS relation,
       collect(<<score>>) AS score, collect(<<count>>) AS count, collect(<<denied>>) AS denied,
       collect([quote IN [toStringOrNull(r.quote)] WHERE $snippets AND quote IS NOT NULL]) AS snippets
