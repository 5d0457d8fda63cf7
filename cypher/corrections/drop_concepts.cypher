// The concepts that only a correction had brought in.
UNWIND $texts AS text
MATCH (n:Concept {text: text}) WHERE keys(n) = ['text'] AND labels(n) = ['Concept'] AND NOT EXISTS { (n)--() }
DELETE n
