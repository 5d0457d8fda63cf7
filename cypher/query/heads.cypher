MATCH (c:Concept) WHERE c.text > '' RETURN collect(c.text) AS heads
