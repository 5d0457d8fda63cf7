"""`kg scan`, and the options of every command that reads a corpus."""

import logging
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from cypher.errors import InputError
from kg.cli.options import Encoding, Format, RowFormat, print_rows
from kg.common.inert import defused, inert_cells, printable

if TYPE_CHECKING:
    import polars as pl

log = logging.getLogger(__name__)

Corpora = Annotated[
    list[str] | None,
    typer.Argument(metavar="CORPUS...", help="Files, folders, globs or URLs: text, n-grams or parses."),
]
Years = Annotated[
    str | None,
    typer.Option(metavar="FROM-TO", help="Count only these years of Google's n-grams: 1950-2019, or 1950-."),
]
TextColumn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column of CSV, JSON Lines or Parquet to read. Default: text."),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Scan on this Dask cluster, such as tcp://head:8786."),
]


def scan(
    corpora: Corpora = None,
    encoding: Encoding = "utf-8",
    years: Years = None,
    text_column: TextColumn = None,
    scheduler: Scheduler = None,
    denied: Annotated[bool, typer.Option("--denied", help="Also list pairs that were only denied.")] = False,
    format: Format = None,
) -> None:
    """Count the noun-adjective pairs in a corpus, most frequent first. Needs no database.

    `count` is how often a pair was stated, and `negated` how often it was denied. A pipe or a file gets TSV.

    Example: kg scan books/ 'ngrams/*.gz' --years 1950- --format tsv > pairs.tsv
    """
    from loaders.candidates.counting import CountCandidates, candidates
    from loaders.corpus import scan as scanning
    from loaders.corpus.sources import find_sources

    if not corpora:
        raise InputError("Name a corpus to scan: a file, a folder, a glob or a URL.")
    sources = find_sources(corpora, encoding, years, text_column)
    pairs = candidates(scanning.scan(sources, CountCandidates(snippets=False), scheduler=scheduler))
    pairs = pairs.select("noun", "adjective", "count", "negated").filter((pairs["count"] > 0) | denied)
    log.info("Found %s pairs.", f"{len(pairs):,}")
    print_frame(pairs.sort("count", descending=True, maintain_order=True), format)


def print_frame(rows: "pl.DataFrame", format: RowFormat | None) -> None:
    """`print_rows`, but fast enough for millions of rows wherever they go to a program."""
    if format in (RowFormat.json, RowFormat.table) or (format is None and sys.stdout.isatty()):
        print_rows(rows.iter_rows(named=True), format, rows.columns)
        return
    rows = inert_cells(rows).rename(lambda name: defused(printable(name)))
    for offset in range(0, max(len(rows), 1), 100_000):
        batch = rows.slice(offset, 100_000)
        sys.stdout.write(batch.write_csv(separator="\t", quote_style="never", include_header=not offset))
