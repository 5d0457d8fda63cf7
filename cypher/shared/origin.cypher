CASE WHEN r.digest IS NULL THEN 'own' WHEN r:SAID_TO_BE THEN 'said' WHEN r.inferred = true THEN 'inferred'
  WHEN r.seed = true THEN 'seed' WHEN r.labelled = true THEN 'labelled' WHEN r.seed = false THEN 'harvested'
  ELSE 'attested' END
