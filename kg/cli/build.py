"""`kg build`."""

import logging
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import Encoding, Format, Kb, Yes, confirm, print_rows
from kg.cli.scan import Corpora, GroupBy, InputFormats, Scheduler, TextColumn, Years

log = logging.getLogger(__name__)


class Method(StrEnum):
    mended = "mended"
    paper = "paper"


def build(
    corpora: Corpora = None,
    kb: Kb = None,
    method: Annotated[Method, typer.Option(help="paper follows WebChild as published.")] = Method.mended,
    relations: Annotated[
        Path | None, typer.Option(help="TOML with your own relations and triples. Later builds remember it.")
    ] = None,
    tables: Annotated[
        list[str] | None, typer.Option(help="HTML pages whose tables list a relation's values. May repeat.")
    ] = None,
    min_score: Annotated[float | None, typer.Option(help="Accept assertions from this score. Default: 0.75.")] = None,
    encoder: Annotated[bool, typer.Option(help="Compare glosses with a small pretrained model.")] = True,
    weights: Annotated[Path | None, typer.Option(help="Weights that `kg fit` wrote.")] = None,
    encoding: Encoding = "utf-8",
    years: Years = None,
    text_column: TextColumn = None,
    input_formats: InputFormats = None,
    group_by: GroupBy = None,
    scheduler: Scheduler = None,
    yes: Yes = False,
    format: Format = None,
) -> None:
    """Build a knowledge base of properties from a corpus or, with none, from a starter corpus.

    A second build redoes only what has changed, and resumes one that was interrupted.

    Example: kg build books/ reviews.csv --text-column body
    """
    from kg.home import Home
    from kg.properties import build as building
    from kg.properties.settings import MIN_SCORE, Settings, read_weights
    from loaders.corpus.sources import find_sources
    from loaders.support.tables import read_whole
    from loaders.wordnet.download import starter_corpus

    home = Home.locate(kb)
    sources = find_sources(corpora or [starter_corpus()], encoding, years, text_column, input_formats, group_by)
    settings = Settings(
        method.value,
        encoder,
        MIN_SCORE if min_score is None else min_score,
        read_weights(weights),
        read_whole(str(relations), encoding) if relations else "",
        str(relations.resolve()) if relations else "",
        tuple(find_sources(tables, encoding)) if tables else (),
    )
    summary = building.build(home, sources, settings, partial(confirm, yes=yes), scheduler)
    print_rows(summary, format)
    total = sum(row["assertions"] for row in summary)
    place = f" --kb '{kb}'" if kb else ""
    log.info("\n%s assertions. Try:", f"{total:,}")
    for command in ("show lemon", "find sour yellow", "explain lemon yellow", "browser"):
        log.info("  kg %s%s", command, place)
