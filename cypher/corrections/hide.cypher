// Each edge becomes a node that has all its properties.
<<edges_of_rows>>
CREATE (hidden:Hidden)
SET hidden = properties(r), hidden.hidden_row = row.id
DELETE r
