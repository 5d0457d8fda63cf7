UNWIND $rows AS row
<<ends>>
MATCH (hidden:Hidden {hidden_row: row.id})
CREATE (n)-[r:<<type>>]->(a)
SET r = properties(hidden), r.hidden_row = null
DELETE hidden
