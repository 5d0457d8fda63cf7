($kinds IS NULL OR EXISTS { (n)-[:HYPERNYM|INSTANCE_OF*]->(kind) WHERE kind.id IN $kinds })
