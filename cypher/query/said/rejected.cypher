// The pairs of this noun and these adjectives that the corpus has and the build did not accept.
MATCH (r:RejectedSaid {noun: $noun})
UNWIND [i IN range(0, size(r.adjectives) - 1) WHERE r.adjectives[i] IN $adjectives] AS i
RETURN r.adjectives[i] AS adjective, r.counts[i] AS count, r.denied[i] AS denied, r.scores[i] AS score,
  r.harmful[i] AS harmful
