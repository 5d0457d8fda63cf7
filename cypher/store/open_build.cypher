// Until it has a revision, a part counts as absent.
MERGE (b:Build {part: $record.part})
ON CREATE SET b += $record
REMOVE b.switching
RETURN b.owned AS owned
