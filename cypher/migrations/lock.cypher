// Waits for any other migration, which holds these locks until it has committed.
MATCH (b:Build) WHERE b.part IS NOT NULL AND b.format IS :: INTEGER NOT NULL
WITH b ORDER BY b.part
SET b.migrating = true
REMOVE b.migrating
RETURN b.part AS part, b.format AS format, b.owned AS owned
