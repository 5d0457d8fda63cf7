MATCH (r:Relation) WHERE r.name IN $relations
RETURN r.name AS relation, COUNT { (r)<-[:IN_RANGE]-() } AS range, COUNT { (r)<-[:IN_DOMAIN]-() } AS domain
ORDER BY relation
