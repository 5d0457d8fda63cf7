// The assertions or facts that a migration took out of this revision of a part.
MATCH (r:Withheld {withheld_revision: $revision}) WHERE r.relation IS :: STRING NOT NULL
RETURN collect(r.withheld_from) AS head, collect(r.relation) AS relation, collect(r.withheld_to) AS tail,
       collect(<<score>>) AS score,
       collect(CASE WHEN <<seed>> THEN 'seed' WHEN r.seed = false THEN 'harvested'
                    WHEN r.inferred = true THEN 'inferred' ELSE 'attested' END) AS origin
