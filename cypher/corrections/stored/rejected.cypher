// The rejected assertions of these nouns, each with its own adjectives.
UNWIND $nouns AS noun
MATCH (r:Rejected {noun: noun.id})
WITH noun, r, r.adjectives AS adjectives
UNWIND [i IN range(0, size(adjectives) - 1) WHERE adjectives[i] IN noun.adjectives] AS i
WITH noun, r, adjectives, i WHERE $type_of[r.relations[i]] IS NOT NULL
RETURN collect({
  type: $type_of[r.relations[i]], source: noun.id, target: adjectives[i], relation: r.relations[i], score: r.scores[i],
  accepted: false, origin: CASE WHEN r.inferred[i] THEN 'inferred' ELSE 'attested' END, count: coalesce(r.counts[i], 0)
}) AS rows
