($said_relations IS NULL OR r.relation IN $said_relations) AND ($min_score = 0 OR <<score>> >= $min_score)
