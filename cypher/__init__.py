"""All that speaks to Neo4j: the schema, the queries and the thin layer that runs them."""
