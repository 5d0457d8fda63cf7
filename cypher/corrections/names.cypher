UNWIND $ids AS id
MATCH (n:Synset {id: id}) WHERE n.name IS :: STRING NOT NULL
RETURN collect([id, n.name]) AS names
