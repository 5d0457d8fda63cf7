<<edges_of_rows>> AND r.digest IS NOT NULL
SET r += row.properties
