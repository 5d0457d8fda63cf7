// The assertions of these nouns. An edge that was made in Browser may lack any property: '' and -1 stand in.
UNWIND $nodes AS node
MATCH (n)-[r:<<types>>]->(a:Adjective)
WHERE id(n) = node AND NOT coalesce(toFloatOrNull(r.score) < $min_score, false)
RETURN collect(node) AS head_node, collect(id(a)) AS tail_node, collect(type(r)) AS type,
       collect(<<noun>>) AS head,
       collect(<<adjective>>) AS tail,
       collect(coalesce(toFloatOrNull(r.score), 1.0)) AS score,
       collect(CASE WHEN r.digest IS NULL OR r.asserted = true THEN 'asserted'
                    WHEN r.inferred = true THEN 'inferred' ELSE 'attested' END) AS origin,
       collect(coalesce(toFloatOrNull(r.salience), -1.0)) AS salience,
       collect(coalesce(toIntegerOrNull(r.count), -1)) AS count,
       collect(coalesce(toIntegerOrNull(r.patterns), -1)) AS patterns,
       collect(coalesce(toIntegerOrNull(r.files), -1)) AS files
