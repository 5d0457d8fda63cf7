[r.relation, r.adjective, a.name, a.id, r.score, r.salience, r.inferred, r.count]
