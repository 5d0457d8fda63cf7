// The senses that a row can name. One that was made in Browser may lack any property.
MATCH (s:Noun|Adjective|Verb)
WITH s, coalesce(nullIf(toStringOrNull(s.name), ''), nullIf(toStringOrNull(s.id), ''), 'node ' + id(s)) AS name
RETURN collect(id(s)) AS node, collect(coalesce(nullIf(toStringOrNull(s.id), ''), name)) AS synset,
       collect(name) AS name, collect(s:Noun) AS noun, collect(s.digest IS NOT NULL) AS wordnet,
       collect(coalesce(s.satellite = true, false)) AS satellite
