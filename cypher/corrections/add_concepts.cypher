UNWIND $texts AS text
MERGE (:Concept {text: text})
