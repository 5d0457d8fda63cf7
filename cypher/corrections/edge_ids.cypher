// Those of the rows' edges that are the user's own, or else those that are kg's.
<<edges_of_rows>> AND (r.digest IS NULL) = $own
RETURN collect(id(r)) AS id
