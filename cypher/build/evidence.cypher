// The fingerprint of the corpus whose candidates are loaded whole. A copy that a user made has the same one.
OPTIONAL MATCH (e:Evidence) WHERE e.digest IS NOT NULL
RETURN min(e.key) AS key
