MATCH (c:Concept) RETURN collect(c.text) AS heads
