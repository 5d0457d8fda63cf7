// The words for kinds and instances of a noun.
MATCH (:Noun {id: $noun})<-[:HYPERNYM|INSTANCE_OF*]-(kind)
WITH DISTINCT kind
MATCH (kind)<-[has:HAS_SENSE]-(w:Word) WHERE has.number = 1
RETURN collect(DISTINCT w.text) AS words
