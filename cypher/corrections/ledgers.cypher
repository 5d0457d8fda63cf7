MATCH (ledger:Ledger {kind: $kind})
RETURN ledger.type AS type, ledger.checksum AS checksum
