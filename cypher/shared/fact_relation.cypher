coalesce(
  nullIf(toStringOrNull(r.relation), ''),
  reduce(name = '', word IN split(type(r), '_') | name + toUpper(left(word, 1)) + toLower(substring(word, 1)))
)
