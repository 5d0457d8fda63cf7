"""Which writer a format has."""

from pathlib import Path

from cypher.graph import Graph
from kg.export import tables
from kg.export.options import Format, Selection
from kg.export.output import new_tables
from kg.export.rows import Rows


def write(graph: Graph, format: Format | str, path: Path, selection: Selection, base: str) -> dict[str, int]:
    headers = {name: "\t".join(columns) for name, columns in tables.TABLES.items()}
    with new_tables(path, headers) as folder:
        graph.consistent(lambda: tables.write_tsv(Rows(graph, selection), folder))
    return {}
