// Things that are both sweet and red
MATCH (:Word {text: 'sweet'})-[:HAS_SENSE]->(taste)<-[t:HAS_TASTE]-(n:Noun),
  (n)-[c:HAS_COLOR]->(colour)<-[:HAS_SENSE]-(:Word {text: 'red'})
RETURN n, t, taste, c, colour ORDER BY t.score * c.score DESC LIMIT 12
