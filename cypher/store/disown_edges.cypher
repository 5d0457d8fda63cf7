UNWIND $c0 AS id
MATCH ()-[r]->() WHERE id(r) = id
REMOVE r.digest
