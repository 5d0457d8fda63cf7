CASE WHEN r:SAID_TO_BE THEN <<said_noun>> + '\t' + <<said_adjective>> ELSE coalesce(toStringOrNull(r.head_synset), '') END
