// A row if the database has nodes, but none of kg's manifests, which a build writes first.
MATCH (n)
WITH n LIMIT 1
WHERE NOT EXISTS { (b:Build WHERE b.part IS NOT NULL AND b.format IS NOT NULL AND b.owned IS NOT NULL) }
RETURN true AS foreign
