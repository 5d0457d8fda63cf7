"""Which writer a format has, and how it gets its rows and its file."""

import gzip
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import BinaryIO, cast

import fsspec

from cypher.errors import InputError
from cypher.graph import Graph
from kg.common.output import new_file, new_tables
from kg.export.graphml import write_graphml
from kg.export.kgtk import write_kgtk
from kg.export.options import Format, Selection
from kg.export.rdf import write_rdf
from kg.export.rows import Rows
from kg.export.sentences import write_jsonl
from kg.export.tables import TABLES, write_parquet, write_tsv, write_webchild
from loaders.support.files import COMPRESSIONS, suffix

_ENDINGS = {
    ".ttl": "turtle",
    ".nt": "ntriples",
    ".parquet": "parquet",
    ".graphml": "graphml",
    ".jsonl": "jsonl",
}


def write(graph: Graph, name: str | None, path: Path, selection: Selection, base: str) -> dict[str, int]:
    format = _format(name, path)
    if selection.rejected and format not in (Format.tsv, Format.parquet):
        raise InputError(f"--all needs tsv or parquet: in {format}, a rejected row would pass for a true one.")
    if path.suffix.lower() in COMPRESSIONS and format in (Format.tsv, Format.parquet):
        raise InputError(f"{format} is not compressed by its name. Leave out {path.suffix}.")
    writers: dict[Format, Callable[[Rows, BinaryIO], None]] = {
        Format.turtle: partial(write_rdf, base=base, turtle=True),
        Format.ntriples: partial(write_rdf, base=base, turtle=False),
        Format.webchild: write_webchild,
        Format.kgtk: write_kgtk,
        Format.parquet: write_parquet,
        Format.graphml: write_graphml,
        Format.jsonl: write_jsonl,
    }

    def attempt(target: Path) -> dict[str, int]:
        rows = Rows(graph, selection)
        if format is Format.tsv:
            write_tsv(rows, target)
        else:
            with _compressing(target, path.suffix) as file:
                writers[format](rows, file)
        return dict(rows.counts)

    headers = {table: "\t".join(columns) for table, columns in TABLES.items()}
    with new_tables(path, headers) if format is Format.tsv else new_file(path) as target:
        return graph.consistent(partial(attempt, target))


def _format(name: str | None, path: Path) -> Format:
    try:
        return Format(name or _ENDINGS[suffix(path.name)])
    except (KeyError, ValueError):
        raise InputError(f"Name the format of {path} with --format: {', '.join(Format)}.") from None


@contextmanager
def _compressing(path: Path, suffix: str) -> Iterator[BinaryIO]:
    """A new file, compressed as a name that ends in `suffix` says."""
    compression = COMPRESSIONS.get(suffix.lower())
    with path.open("wb") as file:
        if compression == "gzip":  # By default its header would hold the time.
            packed = gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0)
        else:
            packed = fsspec.compression.compr[compression](file, mode="wb")
        with packed:
            yield cast(BinaryIO, packed)
