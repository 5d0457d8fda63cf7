CASE WHEN n.lemmas IS :: LIST<STRING NOT NULL> NOT NULL AND n.lemmas <> []
  THEN coalesce([lemma IN n.lemmas WHERE toLower(lemma) = r.noun | r.noun][0], toStringOrNull(n.word), toLower(n.lemmas[0]))
  ELSE coalesce(toStringOrNull(r.noun), replace(split(toStringOrNull(n.name), '#')[0], '_', ' '), '') END
