MATCH (b:Build {part: $part})
SET b += $properties
