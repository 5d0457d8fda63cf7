UNWIND $heads AS text
MATCH (head:Concept {text: text})
RETURN text AS head, COLLECT { MATCH (head)-[r]->(tail:Concept) WHERE <<fact_kept>> RETURN <<fact>> } AS facts
