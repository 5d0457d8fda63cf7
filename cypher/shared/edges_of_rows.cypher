UNWIND $rows AS row
<<ends>>
MATCH (n)-[r]->(a) WHERE type(r) = row.type AND <<detail>> = row.detail
