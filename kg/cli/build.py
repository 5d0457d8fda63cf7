"""`kg build`."""

import logging
import shlex
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import Encoding, Format, Kb, Yes, confirm, print_rows
from kg.cli.scan import Corpora, GroupBy, InputFormats, Scheduler, TextColumn, Years

log = logging.getLogger(__name__)

SUGGESTED = 2  # nouns that a build suggests asking about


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
    from kg.properties.parameters import MIN_SCORE
    from kg.properties.settings import Settings, read_weights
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
    details = building.build(home, sources, settings, partial(confirm, yes=yes), scheduler)
    summary, said = details["summary"], details["said"]
    print_rows(summary, format)
    place = f" --kb {shlex.quote(str(kb))}" if kb else ""
    total = sum(row["assertions"] for row in summary)
    log.info(
        "\n%s assertions of what is typical, and %s of what the corpus says. Try:", f"{total:,}", f"{said['rows']:,}"
    )
    for command in _suggestions(said["nouns"], said["groups"] > 0):
        log.info("  kg %s%s", shlex.join(command), place)


def _suggestions(nouns: list[str], grouped: bool) -> list[list[str]]:
    """Return commands to try first, given the nouns that the corpus describes most."""
    commands = [["said"]]
    if nouns:
        commands += [["said", *nouns[:SUGGESTED]], *[["said", nouns[0], "--by"]] * grouped, ["show", nouns[0]]]
    return [*commands, ["report"], ["browser"]]
