"""What a corpus says that things are, whether or not that is typical of them. See docs/said.md.

`words` finds the corpus's own words, `senses` gives each pair its senses, `scoring` the chance that it is meaningful,
`rows` puts these together, and `writeback` stores the result.
"""

from kg.properties.said.rows import judged, scored
from kg.properties.said.senses import likeliest
from kg.properties.said.writeback import report_unplaced, summary, write_said

__all__ = ["judged", "likeliest", "report_unplaced", "scored", "summary", "write_said"]
