// Harvested facts about a concept
MATCH (c:Concept {text: 'knife'})-[r:!KG_RETIRED]->(tail:Concept)
RETURN c, r, tail ORDER BY r.seed, r.score DESC LIMIT 12
