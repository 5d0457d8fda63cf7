// Words and concepts that begin with one of these letters, and have about this length.
UNWIND $letters AS letter
CALL (letter) {
  MATCH (w:Word) WHERE w.text STARTS WITH letter AND w.pos = $pos RETURN w.text AS text
  UNION
  MATCH (c:Concept) WHERE $concepts AND c.text STARTS WITH letter RETURN c.text AS text
}
WITH text WHERE abs(size(text) - $size) <= 2 OR text = $last
RETURN collect(DISTINCT text) AS texts
