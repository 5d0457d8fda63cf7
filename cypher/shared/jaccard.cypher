CALL (n) { MATCH (n)-[r:<<types>>]->(:Adjective) WHERE <<kept>> RETURN sum(<<salience>>) AS total }
WITH *, common / ($total + total - common) AS score
