"""Query results as polars frames."""

from collections.abc import Mapping
from typing import Any, Protocol

import polars as pl

from cypher.graph import Row


class Source(Protocol):
    """A `Graph`, or a `Revision`, which also sees its own writes."""

    def rows(self, text: str, /, **params: Any) -> list[Row]: ...


def frame(source: Source, text: str, schema: Mapping[str, Any], /, **params: Any) -> pl.DataFrame:
    """The columns in `schema` of a query whose rows hold one list for each column.

    Lists travel many times faster than rows do. `collect` skips nulls, so `coalesce` what may be absent:

        MATCH (w:Word) RETURN collect(w.id) AS id, collect(coalesce(w.count, 0)) AS count
    """
    chunks = [pl.DataFrame({name: row[name] for name in schema}, schema) for row in source.rows(text, **params)]
    return pl.concat(chunks, rechunk=True) if chunks else pl.DataFrame(schema=schema)
