MATCH (b:Build)
RETURN b.part AS part, b.revision AS revision, b.switching AS switching
