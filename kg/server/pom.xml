<!-- What Maven fetches into the user's cache. Neo4j is GPL: it runs as its own process and is never bundled. -->
<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>kg</groupId>
  <artifactId>server</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.neo4j</groupId>
      <artifactId>neo4j</artifactId>
      <version>${neo4j.version}</version>
    </dependency>
  </dependencies>
</project>
