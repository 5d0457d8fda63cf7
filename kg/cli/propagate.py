"""`kg propagate`."""

import logging
from typing import Annotated

import typer

from cypher.errors import InputError
from kg.cli.options import Encoding, Format
from kg.cli.scan import print_frame

log = logging.getLogger(__name__)


def propagate(
    edges: Annotated[str, typer.Argument(metavar="EDGES", help="Rows of `source target weight`.")],
    seeds: Annotated[str, typer.Argument(metavar="SEEDS", help="Rows of `node label score`.")],
    mu1: Annotated[float, typer.Option(help="How firmly seeds keep their labels.")] = 1.0,
    mu2: Annotated[float, typer.Option(help="How firmly neighbours agree.")] = 0.01,
    mu3: Annotated[float, typer.Option(help="How firmly nodes take the dummy label.")] = 0.01,
    beta: Annotated[float, typer.Option(help="The higher, the more labels pass through hubs.")] = 2.0,
    tolerance: Annotated[float, typer.Option(help="Stop when no score would move by more.")] = 1e-9,
    max_steps: Annotated[int, typer.Option(min=1, help="Fail if it takes more steps.")] = 1000,
    encoding: Encoding = "utf-8",
    format: Format = None,
) -> None:
    """Spread labels over any graph by Modified Adsorption, from Junto's files. Needs no database.

    Prints a row for each node, with a score for each label and for `dummy`, which means none of them.

    Example: kg propagate edges.tsv seeds.tsv --mu2 0.1 --format tsv > scores.tsv
    """
    from kg.mad import Parameters, mad
    from kg.mad.junto import read_junto

    parameters = Parameters(mu1, mu2, mu3, beta, tolerance, max_steps)
    problem = read_junto(edges, seeds, encoding)
    result = mad(problem.weights, problem.seeds, parameters)
    state = f"after {result.steps} steps, with a residual of {result.residual:.1e}"
    if not result.converged:
        raise InputError(f"Not converged {state}. Raise --max-steps or --tolerance.")
    log.info("Converged %s.", state)
    print_frame(problem.table(result), format)
