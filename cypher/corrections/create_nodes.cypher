UNWIND $nodes AS node
CREATE (n:<<label>>)
SET n = node
