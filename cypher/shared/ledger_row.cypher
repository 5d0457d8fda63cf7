MATCH (n:<<source>>)-[r:<<types>>]->(a:<<target>>) WHERE NOT $own OR r.digest IS NULL
WITH n, r, a, toStringOrNull(<<source_key>>) + '\t' + toStringOrNull(<<target_key>>) + '\t' + <<detail>> AS row
