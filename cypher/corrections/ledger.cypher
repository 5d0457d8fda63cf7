MATCH (ledger:Ledger {kind: $kind, type: $type})
RETURN ledger.rows AS row, ledger.scores AS score, ledger.origins AS origin, ledger.counts AS count
