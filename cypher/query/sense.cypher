[n.id, n.name, n.gloss, n.lemmas]
