// The transactions of every kg that writes to this server.
SHOW TRANSACTIONS YIELD transactionId, database, metaData, clientAddress
WHERE metaData.kg IS NOT NULL
RETURN transactionId AS id, database, metaData.kg AS role, metaData.token AS token, clientAddress AS client
