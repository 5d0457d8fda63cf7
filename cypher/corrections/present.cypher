// The edges of these types, or only the user's own, as a ledger lists them.
<<ledger_row>>
RETURN type(r) AS type, collect(row) AS row
