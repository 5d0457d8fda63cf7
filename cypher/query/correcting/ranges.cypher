UNWIND $ids AS id
MATCH (:Adjective {id: id})-[:IN_RANGE]->(relation:Relation)
RETURN collect([id, relation.name]) AS ranges
