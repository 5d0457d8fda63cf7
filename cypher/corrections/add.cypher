// An assertion that was given no words takes the usual ones of its senses.
UNWIND $rows AS row
<<ends>>
CREATE (n)-[r:<<type>>]->(a)
SET r = row.properties
WITH n, r, a, row WHERE row.kind = 'assertion'
SET r.noun = coalesce(r.noun, n.word), r.adjective = coalesce(r.adjective, a.word)
