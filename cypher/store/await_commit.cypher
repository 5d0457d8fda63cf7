// Waits for the lock of a writer that is committing. The caller rolls back.
MATCH (b:Build)
WHERE b.switching
WITH b ORDER BY b.part
SET b.switching = true
