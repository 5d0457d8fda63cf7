NOT r:KG_RETIRED AND head.text > '' AND tail.text > '' AND ($min_score = 0 OR <<score>> >= $min_score)
  AND ($fact_relations IS NULL OR <<fact_relation>> IN $fact_relations) AND NOT ($attested AND <<inferred>>)
