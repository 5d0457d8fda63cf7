coalesce(toStringOrNull(r.adjective), toStringOrNull(a.text), <<adjective>>)
