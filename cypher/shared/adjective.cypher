CASE WHEN a.lemmas IS :: LIST<STRING NOT NULL> NOT NULL AND a.lemmas <> []
  THEN coalesce([lemma IN a.lemmas WHERE toLower(lemma) = r.adjective | r.adjective][0], toStringOrNull(a.word), toLower(a.lemmas[0]))
  ELSE coalesce(toStringOrNull(r.adjective), replace(split(toStringOrNull(a.name), '#')[0], '_', ' '), '') END
