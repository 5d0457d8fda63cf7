// Each edge becomes a node that has all its properties. It has no digest, so no build removes it.
MATCH (b:Build {part: $part})
UNWIND $ids AS id
MATCH (source)-[r]->(target) WHERE id(r) = id
CREATE (w:Withheld)
SET w = properties(r), w.digest = null, w.withheld_type = type(r), w.withheld_revision = b.revision,
  w.withheld_from = coalesce(source.id, source.text), w.withheld_to = coalesce(target.id, target.text, target.name)
DELETE r
