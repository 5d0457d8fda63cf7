MATCH (s:Synset)-[r:HYPERNYM|INSTANCE_OF]->(t:Synset)
RETURN collect(id(s)) AS node, collect(id(t)) AS parent, collect(r:INSTANCE_OF) AS instance
