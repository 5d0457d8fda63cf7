MATCH (:<<source>>)-[r:<<type>>]->(:<<target>>)
WITH id(r) AS id, r.digest AS digest
WHERE digest IS NOT NULL
RETURN collect(id) AS id, collect(digest) AS digest
