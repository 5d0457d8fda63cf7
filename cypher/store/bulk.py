"""The first content of a database, as the CSV files of `neo4j-admin database import`."""

from pathlib import Path
from typing import Any, Self

import polars as pl
import polars.selectors as cs

from cypher.store.draft import Draft, Kind, Layer

NOTHING = "-"  # in a list of texts, where the importer would drop an empty one
_BETWEEN = "\x1f"  # the items of a list
_UNWRITABLE = f"[\r\n{_BETWEEN}]"


class Bulk:
    """Drafts that become files in `folder`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._arguments = ["--id-type=actual", f"--array-delimiter=U+{ord(_BETWEEN):04X}"]
        self._ids: dict[Kind, list[pl.DataFrame]] = {}
        self._nodes: list[tuple[list[str], pl.DataFrame]] = []  # held until the end, as other parts may annotate them

    def draft(self, part: str) -> "Part":
        return Part(self, part)

    def nodes(self, labels: list[str], key: str, rows: pl.DataFrame) -> None:
        first = sum(len(earlier) for _, earlier in self._nodes)
        rows = rows.with_row_index(":ID", first)
        for label in labels:
            self._ids.setdefault((label, key), []).append(rows.select(key=key, id=":ID"))
        self._nodes.append((labels, rows))

    def annotate(self, kind: Kind, more: pl.DataFrame) -> None:
        label, key = kind
        self._nodes = [
            (labels, rows.join(more, key, "left", maintain_order="left") if label in labels else rows)
            for labels, rows in self._nodes
        ]

    def edges(self, layer: Layer, type: str, rows: pl.DataFrame) -> None:
        if len(rows):
            rows = layer.numbered(rows, lambda kind: pl.concat(self._ids[kind]))
            ends = {":START_ID": rows["source"], ":END_ID": rows["target"], ":TYPE": pl.lit(type)}
            self._write("relationships", ends, rows.drop("source", "target"))

    def finish(self) -> list[str]:
        """Write the nodes, and return the importer's arguments."""
        for labels, rows in self._nodes:
            if len(rows):
                self._write("nodes", {":ID": rows[":ID"], ":LABEL": pl.lit(_BETWEEN.join(labels))}, rows.drop(":ID"))
        return self._arguments

    def _write(self, kind: str, fields: dict[str, Any], properties: pl.DataFrame) -> None:
        name = f"{len(self._arguments)}.csv"
        self._arguments.append(f"--{kind}={name}")
        rows = pl.DataFrame(map(_cells, properties)).with_columns(**fields)
        rows.select(cs.by_name(fields), cs.exclude(fields)).write_csv(self.folder / name)


class Part(Draft):
    """One that is not published stays as an interrupted `Revision` leaves it, for another to finish."""

    def __init__(self, bulk: Bulk, part: str) -> None:
        super().__init__(part)
        self.bulk = bulk
        self._published: dict[str, Any] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.bulk.nodes(["Build"], "part", pl.DataFrame([self._published or self._record]))

    def _nodes(self, labels: list[str], key: str, rows: pl.DataFrame) -> None:
        self.bulk.nodes(labels, key, rows)

    def _edges(self, layer: Layer, rows: pl.DataFrame, properties: list[str]) -> None:
        for type in layer.types:
            self.bulk.edges(layer, type, rows.filter(type=type).drop("type"))

    def _annotate(self, kind: Kind, digest: str, rows: pl.DataFrame) -> None:
        self.bulk.annotate(kind, rows.rename({"digest": digest}))

    def _publish(self, record: dict[str, Any]) -> None:
        self._published = record


def _cells(column: pl.Series) -> pl.Series:
    """A property under its header, such as `counts:long[]`. Fails on a value that the importer would alter."""
    listed = column.dtype == pl.List
    values = column.drop_nulls().explode(empty_as_null=True) if listed else column
    if values.dtype == pl.String and values.str.contains(_UNWRITABLE).any():
        raise ValueError(f"{column.name} has a line break or a separator")
    if listed and (values.has_nulls() or (values.dtype == pl.String and (values == "").any())):
        raise ValueError(f"{column.name} has an empty list or item")
    type = {str: "string", bool: "boolean", int: "long", float: "double"}[values.dtype.to_python()]
    cells = column.cast(pl.List(pl.String)).list.join(_BETWEEN) if listed else column
    return cells.alias(f"{column.name}:{type}{'[]' * listed}")
