// A score beside its quote
MATCH (noun:Word {id: 'snow#n'})-[:HAS_SENSE]->(:Noun)-[r]->(:Adjective)
WHERE r.count > 0 AND NOT r:SAID_TO_BE
MATCH (noun)-[c:CANDIDATE]->(:Word {text: r.adjective})
RETURN r.relation AS relation, r.adjective AS adjective, r.score AS score, c.examples[0] AS quote
ORDER BY score DESC
