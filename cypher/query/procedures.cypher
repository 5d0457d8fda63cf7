SHOW PROCEDURES YIELD name, mode WHERE mode <> 'READ' RETURN collect(name) AS names
