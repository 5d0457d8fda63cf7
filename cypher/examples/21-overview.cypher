// The relations, and the sizes of their ranges and domains
MATCH (r:Relation)
RETURN r.name AS relation, r.type AS type,
  COUNT { (r)<-[:IN_RANGE]-() } AS range, COUNT { (r)<-[:IN_DOMAIN]-() } AS domain
ORDER BY relation
