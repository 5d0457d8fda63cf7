// The said rows of this noun and these adjectives that corrections bear on.
MATCH (r:Revised {kind: 'said'}) WHERE r.detail IN [adjective IN $adjectives | $noun + '\t' + adjective]
RETURN split(r.detail, '\t')[1] AS adjective, properties(r) AS revised
