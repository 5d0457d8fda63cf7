MATCH (n:Word)-[c:CANDIDATE]->() WHERE n.id IN $nouns RETURN sum(c.count) AS total
