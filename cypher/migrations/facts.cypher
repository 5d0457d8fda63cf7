MATCH (head:Concept)-[r]->(tail:Concept) WHERE r.digest IS NOT NULL AND head.text > '' AND tail.text > ''
RETURN collect(id(r)) AS id, collect(head.text) AS head, collect(<<fact_relation>>) AS relation,
  collect(tail.text) AS tail
