// A ledger for each of these types. Its checksum is that of checksums.cypher.
<<ledger_row>>
WITH type(r) AS type, sum((id(n) + 1) * (id(a) + 7919) % 999999937) AS checksum,
  collect(coalesce(row, '')) AS rows, collect(<<score>>) AS scores, collect(<<origin>>) AS origins,
  collect(<<count>>) AS counts
CREATE (:Ledger {
  kind: $kind, type: type, checksum: checksum, rows: rows, scores: scores, origins: origins, counts: counts
})
