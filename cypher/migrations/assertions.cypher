// kg's own assertions, but for those that the user's relations file asserts.
MATCH (n:Noun)-[r]->(a:Adjective)
WHERE r.digest IS NOT NULL AND r.relation IS :: STRING NOT NULL AND r.asserted IS NULL AND n.id > '' AND a.id > ''
RETURN collect(id(r)) AS id, collect(n.id) AS noun, collect(r.relation) AS relation, collect(a.id) AS adjective,
  collect(<<noun>>) AS noun_word, collect(<<adjective>>) AS adjective_word
