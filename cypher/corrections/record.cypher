// A ledger for each of these types.
<<ledger_row>>
WITH type(r) AS type, <<checksum>> AS checksum,
  collect(coalesce(row, '')) AS rows, collect(<<score>>) AS scores, collect(<<origin>>) AS origins,
  collect(<<count>>) AS counts
CREATE (:Ledger {
  kind: $kind, type: type, checksum: checksum, rows: rows, scores: scores, origins: origins, counts: counts
})
