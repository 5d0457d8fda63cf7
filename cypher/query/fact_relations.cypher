MATCH (:Concept)-[r:!KG_RETIRED]->(:Concept)
RETURN DISTINCT <<fact_relation>> AS name ORDER BY name
