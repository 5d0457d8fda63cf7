// The rows to which corrections have given another verdict or score. A said row goes by its words, too.
MATCH (r:Revised {kind: $kind})
WITH r, CASE r.kind WHEN 'said' THEN split(r.detail, '\t') WHEN 'fact' THEN [r.source, r.target] ELSE ['', ''] END AS words
RETURN collect(words[0]) AS head, collect(words[1]) AS tail, collect(r.relation) AS relation,
       collect(CASE r.kind WHEN 'fact' THEN r.detail ELSE CASE WHEN r.source <> words[0] THEN r.source ELSE '' END END) AS head_synset,
       collect(CASE WHEN r.target <> words[1] THEN r.target ELSE '' END) AS tail_synset,
       collect(toFloat(r.now_score)) AS score, collect(r.now_accepted) AS accepted, collect(r.origin) AS origin,
       collect(CASE r.kind WHEN 'said' THEN r.count ELSE -1 END) AS count, collect(r.denied) AS denied
