// The nouns whose property $key is a positive number, with its interval. An end that is absent is -1.
MATCH (n:Noun) WHERE n[$key] > 0
RETURN collect(id(n)) AS node, collect(toFloat(n[$key])) AS value,
       collect(coalesce(toFloatOrNull(n[$key + '_low']), -1.0)) AS low,
       collect(coalesce(toFloatOrNull(n[$key + '_high']), -1.0)) AS high
