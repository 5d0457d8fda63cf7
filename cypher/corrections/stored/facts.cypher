// The accepted facts with these tails, and the rejected ones that also have these heads.
RETURN COLLECT {
  UNWIND $tails AS text
  MATCH (:Concept {text: text})<-[r:!KG_RETIRED]-(head:Concept) WHERE head.text > ''
  RETURN {
    type: type(r), source: head.text, target: text, detail: coalesce(toStringOrNull(r.head_synset), ''),
    relation: <<fact_relation>>, score: <<score>>, accepted: true, origin: <<origin>>, count: <<count>>
  }
} + COLLECT {
  UNWIND $heads AS text
  MATCH (r:RejectedFacts {head: text})
  UNWIND [i IN range(0, size(r.tails) - 1) WHERE r.tails[i] IN $tails] AS i
  RETURN {
    source: text, target: r.tails[i], relation: r.relations[i], score: r.scores[i], accepted: false,
    origin: CASE WHEN r.origins[i] IN ['seed', 'inferred'] THEN r.origins[i] ELSE 'harvested' END
  }
} AS rows
