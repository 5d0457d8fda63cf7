{
  id: coalesce(toStringOrNull(n.id), toStringOrNull(n.name), 'node ' + id(n)),
  name: coalesce(toStringOrNull(n.name), toStringOrNull(n.id), 'node ' + id(n)),
  gloss: coalesce(toStringOrNull(n.gloss), ''),
  lemmas: CASE WHEN n.lemmas IS :: LIST<STRING NOT NULL> NOT NULL THEN n.lemmas ELSE [] END
}
