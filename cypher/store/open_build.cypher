// Until it has a revision, a part counts as absent.
MERGE (b:Build {part: $part})
ON CREATE SET b.format = $format, b.owned = '{}'
REMOVE b.switching
RETURN b.owned AS owned
