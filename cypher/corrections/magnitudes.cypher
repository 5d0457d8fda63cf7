UNWIND $nouns AS id
MATCH (n:Noun {id: id})
RETURN collect([id, [key IN $keys | n[key]]]) AS rows
