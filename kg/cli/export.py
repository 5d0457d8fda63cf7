"""`kg export`."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from kg import export as exports
from kg.cli.asking import Relations, SaidInstead, listed
from kg.cli.options import Kb
from kg.export.options import BASE, Format, Selection

log = logging.getLogger(__name__)


def export(
    output: Annotated[
        Path,
        typer.Option("--output", "-o", help="A file, which .gz, .zst, .bz2 or .xz compresses. For tsv, a folder."),
    ],
    format: Annotated[
        Format | None,
        typer.Option("--format", help="Default: by the ending .ttl, .nt, .parquet, .graphml or .jsonl."),
    ] = None,
    kb: Kb = None,
    relation: Relations = None,
    min_score: Annotated[float, typer.Option(help="Only rows with at least this score.")] = 0.0,
    attested: Annotated[bool, typer.Option("--attested", help="Leave out inferred assertions.")] = False,
    said: SaidInstead = False,
    rejected: Annotated[
        bool, typer.Option("--all", help="Add what was scored and rejected. For tsv and parquet.")
    ] = False,
    seeds: Annotated[bool, typer.Option("--seeds", help="Add the harvest's seeds, marked as such.")] = False,
    snippets: Annotated[
        bool, typer.Option("--snippets", help="Add example snippets, which quote your corpus.")
    ] = False,
    base: Annotated[str, typer.Option(help="What the IRIs of RDF start with.")] = BASE,
) -> None:
    """Write assertions and facts, or what is said, as RDF, tables, a graph or English sentences.

    The output appears whole or not at all. The tables of tsv always have both what is typical and what is said.

    \b
    Examples:
      kg export --format turtle -o kg.ttl.gz --base https://example.com/kg/
      kg export --format tsv --all -o tables
      kg export --said -o said.parquet
      kg export --format jsonl --attested --min-score 0.9 -o sentences.jsonl
    """
    from kg.home import Home

    selection = Selection(tuple(listed(relation)), min_score, attested, rejected, seeds, snippets, said)
    with Home.locate(kb).connect() as graph:
        counts = exports.export(graph, format, output, selection, base)
    log.info("Wrote %s: %s.", output, ", ".join(f"{count:,} {kind}" for kind, count in counts.items()))
