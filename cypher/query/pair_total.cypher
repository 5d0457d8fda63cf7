MATCH ()-[c:CANDIDATE]->() RETURN sum(c.count) AS total
