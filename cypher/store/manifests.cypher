MATCH (b:Build)
WHERE b.part IS NOT NULL AND b.format IS :: INTEGER NOT NULL
RETURN b.part AS part, b.format AS format, b.version AS version, b.revision AS revision, b.details AS details
