MATCH (s:Synset)-[r:IN_RANGE|IN_DOMAIN]->(:Relation) WHERE r.digest IS NOT NULL AND s.id IN $synsets
RETURN collect(id(r)) AS id
