{
  relation: $relation_of[type(r)], adjective: <<adjective>>,
  adjective_sense: coalesce(toStringOrNull(a.name), toStringOrNull(a.id), 'node ' + id(a)),
  adjective_synset: coalesce(toStringOrNull(a.id), toStringOrNull(a.name), 'node ' + id(a)),
  score: <<score>>, salience: <<salience>>, inferred: <<inferred>>,
  count: coalesce(toIntegerOrNull(r.count), 0), inherited_from: <<inherited_from>>
}
