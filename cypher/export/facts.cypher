// The facts with these heads. An edge that was made in Browser may lack any property: '' and -1 stand in.
UNWIND $heads AS head
MATCH (:Concept {text: head})-[r:!KG_RETIRED]->(t:Concept)
WHERE t.text > '' AND ($seeds OR NOT coalesce(r.seed = true, false))
RETURN collect(head) AS head, collect(t.text) AS tail, collect(type(r)) AS type,
       collect(coalesce(toStringOrNull(r.relation), '')) AS relation,
       collect(coalesce(toStringOrNull(r.head_synset), '')) AS head_synset,
       collect(coalesce(toStringOrNull(r.tail_synset), '')) AS tail_synset,
       collect(coalesce(toFloatOrNull(r.score), 1.0)) AS score,
       collect(CASE WHEN r.seed = true THEN 'seed'
                    WHEN r.digest IS NULL OR r.asserted = true THEN 'asserted'
                    WHEN r.labelled = true THEN 'labelled'
                    WHEN r.inferred = true THEN 'inferred' ELSE 'harvested' END) AS origin,
       collect(coalesce(toIntegerOrNull(r.count), -1)) AS count,
       collect(CASE WHEN r.patterns IS :: LIST<ANY> NOT NULL THEN size(r.patterns) ELSE -1 END) AS patterns,
       collect(CASE WHEN $snippets AND r.examples IS :: LIST<STRING NOT NULL> NOT NULL
                    THEN r.examples ELSE [] END) AS snippets
