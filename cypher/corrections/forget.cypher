MATCH (ledger:Ledger {kind: $kind}) WHERE $types IS NULL OR ledger.type IN $types
DETACH DELETE ledger
