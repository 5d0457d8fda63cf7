coalesce(toStringOrNull(r.noun), toStringOrNull(n.text), <<noun>>)
