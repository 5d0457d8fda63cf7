"""`kg harvest` and `kg patterns`."""

import logging
import math
from enum import StrEnum
from functools import partial
from typing import Annotated

import typer

from cypher.errors import InputError
from kg.cli.options import Encoding, Format, Kb, Yes, confirm, print_rows
from kg.cli.scan import Corpora, InputFormats, Scheduler, TextColumn, Years

log = logging.getLogger(__name__)

_THRESHOLD = "Accept new facts at least this likely to be right. Default: 0.7 to 0.9, by relation."
_SEEDS = "ConceptNet's assertions.csv, or rows of `relation head tail [weight]`. Default: kg's own and WordNet's."


class Ranking(StrEnum):
    theta = "theta"
    phi = "phi"
    pmi = "pmi"
    seeds = "seeds"


def harvest(
    corpora: Corpora = None,
    seeds: Annotated[str | None, typer.Option(metavar="FILE", help=_SEEDS)] = None,
    threshold: Annotated[float | None, typer.Option(min=0.3, max=1, help=_THRESHOLD)] = None,
    patterns: Annotated[
        int,
        typer.Option(min=1, max=5000, help="Keep this many patterns a relation by theta, and as many stems."),
    ] = 400,
    encoding: Encoding = "utf-8",
    years: Years = None,
    text_column: TextColumn = None,
    input_formats: InputFormats = None,
    scheduler: Scheduler = None,
    yes: Yes = False,
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Learn patterns from seed facts, and harvest new facts with them.

    Prints each relation's seeds, those found, cross-validated precision and recall, and new facts.

    Example: kg harvest books/ --seeds conceptnet-assertions-5.7.0.csv.gz
    """
    import polars as pl

    from kg.facts import harvest as harvesting
    from kg.facts.parameters import Settings
    from kg.home import Home
    from loaders.corpus.sources import find_sources

    if not corpora:
        raise InputError("Name a corpus to harvest: a file, a folder, a glob or a URL.")
    if threshold is not None and math.isnan(threshold):
        raise InputError("--threshold must be a number from 0.3 to 1.")
    seed_files = find_sources([seeds], encoding) if seeds is not None else []
    if len(seed_files) > 1:
        raise InputError(f"--seeds takes one file, but {seeds} names {len(seed_files)}.")
    home, seed_file = Home.locate(kb), next(iter(seed_files), None)
    sources = find_sources(corpora, encoding, years, text_column, input_formats)
    settings = Settings(threshold, patterns)
    report = harvesting.harvest(home, sources, seed_file, settings, scheduler, partial(confirm, yes=yes))
    rows = report.select(pl.exclude("curve", "note"), "note").with_columns(pl.col(pl.Float64).round(3))
    print_rows(rows.iter_rows(named=True), format)
    log.info(
        "Accepted %s new facts. The curves are in %s.",
        f"{report['accepted'].sum():,}",
        home.path / harvesting.CURVES,
    )


def patterns(
    relation: Annotated[str, typer.Argument(help="A harvested relation, such as UsedFor.")],
    by: Annotated[Ranking, typer.Option(help="The score to rank by.")] = Ranking.theta,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="Show this many.")] = 30,
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Show the patterns learned for a relation, with their scores and clusters.

    X is the head and Y the tail. Patterns in one cluster tend to match the same facts.

    Example: kg patterns IsA --by pmi
    """
    from kg.facts.store import stored_patterns
    from kg.home import Home

    with Home.locate(kb).connect() as graph:
        print_rows(stored_patterns(graph, relation, by.value, limit), format)
