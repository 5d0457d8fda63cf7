"""`kg scan`, and the options of every command that reads a corpus."""

import logging
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from cypher.errors import InputError
from kg.cli.options import Encoding, Format, RowFormat, print_rows
from kg.common.inert import defused, inert_cells, printable
from loaders.corpus.reading import InputFormat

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
    typer.Option(metavar="NAME", help="The column of CSV, JSON or Parquet to read. Default: text."),
]
InputFormats = Annotated[
    list[str] | None,
    typer.Option(
        "--input-format",
        metavar="[PATTERN=]FORMAT",
        help=f"Read all files, or those whose names match, as one of: {', '.join(InputFormat)}. May repeat.",
    ),
]
GroupBy = Annotated[
    str | None,
    typer.Option(metavar="COLUMN", help="Also count for each value of this column or, with `file`, for each file."),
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
    input_formats: InputFormats = None,
    group_by: GroupBy = None,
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
    sources = find_sources(corpora, encoding, years, text_column, input_formats, group_by)
    pairs = candidates(scanning.scan(sources, CountCandidates(snippets=False), scheduler=scheduler))
    pairs = pairs.filter((pairs["count"] > 0) | denied)
    log.info("Found %s pairs.", f"{len(pairs):,}")
    rows = _by_group(pairs) if group_by else pairs.select("noun", "adjective", "count", "negated")
    rows = rows.filter((rows["count"] > 0) | denied)
    print_frame(rows.sort("count", descending=True, maintain_order=True), format)


def _by_group(pairs: "pl.DataFrame") -> "pl.DataFrame":
    """A row for each pair in each group. What was said in no group has a row whose `group` is null."""
    import polars as pl

    if "groups" not in pairs.columns:
        return pairs.select("noun", "adjective", "count", "negated", group=pl.lit(None, pl.String))
    in_groups = pairs.select("noun", "adjective", count="group_counts", negated="group_negated", group="groups")
    in_none = pairs.select(
        "noun",
        "adjective",
        pl.col("count") - pl.col("group_counts").list.sum(),
        pl.col("negated") - pl.col("group_negated").list.sum(),
    )
    rows = pl.concat([in_groups.explode("count", "negated", "group"), in_none], how="diagonal_relaxed")
    return rows.filter(pl.col("count") + pl.col("negated") > 0)


def print_frame(rows: "pl.DataFrame", format: RowFormat | None) -> None:
    """`print_rows`, but fast enough for millions of rows wherever they go to a program."""
    if format in (RowFormat.json, RowFormat.table) or (format is None and sys.stdout.isatty()):
        print_rows(rows.iter_rows(named=True), format, rows.columns)
        return
    rows = inert_cells(rows).rename(lambda name: defused(printable(name)))
    for offset in range(0, max(len(rows), 1), 100_000):
        batch = rows.slice(offset, 100_000)
        sys.stdout.write(batch.write_csv(separator="\t", quote_style="never", include_header=not offset))
