"""`kg stats`, `kg report` and `kg cypher`."""

import json
import logging
import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Annotated, Any

import typer

from cypher.errors import InputError
from kg.cli import asking
from kg.cli.asking import Attested, MinScore, Relations
from kg.cli.options import Format, Kb, Yes, confirm, print_rows

log = logging.getLogger(__name__)

STATS = "relation part accepted inferred seeds subjects range domain mean_score"


def stats(
    relation: Relations = None,
    min_score: MinScore = 0.0,
    attested: Attested = False,
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Count what each relation holds.

    `accepted` includes what is inferred, but no seeds. `subjects` counts noun senses, or heads of facts.

    Example: kg stats --min-score 0.9
    """
    with asking.connect(kb) as base:
        print_rows(map(vars, base.stats(**asking.where(relation, min_score, attested))), format, STATS.split())


def report(
    output: Annotated[Path, typer.Option("--output", "-o", dir_okay=False, help="The file to write.")] = Path(
        "report.html"
    ),
    relation: Relations = None,
    min_score: MinScore = 0.0,
    attested: Attested = False,
    quotes: Annotated[bool, typer.Option("--quotes", "--snippets", help="Add quotes from your corpus.")] = False,
    kb: Kb = None,
    yes: Yes = False,
) -> None:
    """Write one HTML page to send on: what the corpus says, what is typical, and how far to trust it.

    Example: kg report -o reviews.html --kb reviews
    """
    from kg.common.output import new_file

    if output.is_file():
        confirm(f"This replaces {output}.", yes)
    with asking.connect(kb) as base:
        page = base.report(quotes=quotes, **asking.where(relation, min_score, attested))
    with new_file(output) as file:
        file.write_text(page, "utf-8")
    log.info("Wrote %s", output)


def cypher(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="One statement, or - to read it from stdin.")],
    param: Annotated[
        list[str] | None,
        typer.Option("--param", "-p", metavar="NAME=VALUE", help="A value for $NAME: JSON, or else text."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Let it change the graph or the server.")] = False,
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Run a Cypher query, read-only unless you pass --write.

    Example: kg cypher 'MATCH (:Noun {name: $n})-[:HAS_TASTE]->(a) RETURN a.name' -p n=lemon#n#1
    """
    params = dict(map(_parameter, param or ()))
    text = sys.stdin.buffer.read().decode("utf-8-sig", "surrogateescape") if query == "-" else query
    with asking.connect(kb) as base, nullcontext() if write else base.graph.one_build():
        from kg.query.statements import run

        table = run(base.graph, text, params, write)
        print_rows(table.rows, format, table.columns)


def _parameter(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise InputError(f"--param takes NAME=VALUE, not {text!r}.")
    try:
        return name, json.loads(value, parse_constant=str)
    except ValueError:
        return name, value
