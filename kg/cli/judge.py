"""Commands that give reasons and take measurements: explain, disambiguate, evaluate, sample and fit."""

import logging
from dataclasses import asdict, fields
from itertools import groupby
from pathlib import Path
from textwrap import fill
from typing import Annotated

import typer

from kg.cli import asking
from kg.cli.options import Encoding, Format, Kb, RowFormat, print_rows
from kg.common.inert import printable

log = logging.getLogger(__name__)

LabelFiles = Annotated[list[Path], typer.Argument(metavar="LABELS...", help="Tables with noun, adjective and label.")]


def explain(
    noun: Annotated[str, typer.Argument(help="A noun or one of its senses.")],
    adjective: Annotated[str, typer.Argument(help="An adjective, or the tail of a harvested fact.")],
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Say why a noun is believed to have a property, or why it is not.

    Example: kg explain lemon sour
    """
    with asking.connect(kb) as base:
        reasons = base.explain(noun, adjective)
    if not asking.is_table(format):
        print_rows(map(asdict, reasons), format)
        return
    for subject, lines in groupby(reasons, lambda reason: reason.subject):
        print(printable(subject))
        for line in lines:
            text = printable(line.text + (f"  [{line.source}]" if line.source else ""))
            print(fill(text, 120, initial_indent=f"  {line.kind:12}", subsequent_indent=" " * 14))


def disambiguate(
    phrases: Annotated[list[str] | None, typer.Argument(metavar="PHRASE...", help="An adjective and a noun.")] = None,
    input: asking.Input = None,
    encoding: Encoding = "utf-8",
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Find the relation and both senses of adjective-noun phrases. Cells are empty where no relation fits.

    Example: kg disambiguate 'hot chili' 'hot stove'

    Example: kg disambiguate --input phrases.txt --format tsv
    """
    from kg.query.disambiguation import Disambiguation

    asked = asking.named(phrases, input, encoding)
    with asking.connect(kb) as base:
        print_rows(map(asdict, base.disambiguate(asked)), format, [field.name for field in fields(Disambiguation)])


def evaluate(
    files: LabelFiles,
    ranges: Annotated[bool, typer.Option("--ranges", help="The columns are adjective, relation and label.")] = False,
    baselines: Annotated[bool, typer.Option(help="Also run the paper's method and its baselines.")] = True,
    unseen: Annotated[bool, typer.Option("--unseen", help="Also refit without kg's labels of these nouns.")] = False,
    encoding: Encoding = "utf-8",
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Measure precision, recall and average precision against labelled rows, with 95% Wilson intervals.

    Example: kg evaluate labelled.tsv
    """
    from kg.evaluation.evaluate import evaluate as evaluated
    from kg.evaluation.labels import Labels

    labels = Labels.read(files, encoding, ranges)
    with asking.connect(kb) as base:
        print_rows(evaluated(base.graph, labels, baselines, unseen), format)


def sample(
    size: Annotated[int, typer.Option("--size", "-n", min=1, help="How many of each relation.")] = 10,
    relation: asking.Relations = None,
    seed: Annotated[int, typer.Option(help="Another seed draws another sample.")] = 0,
    kb: Kb = None,
    format: Format = RowFormat.tsv,
) -> None:
    """Draw random accepted assertions for people to judge. With `label` filled in, `kg evaluate` reads them.

    Example: kg sample -n 30 -r taste > labelled.tsv
    """
    from kg.evaluation.evaluate import SAMPLE_COLUMNS
    from kg.evaluation.evaluate import sample as sampled

    relations = asking.where(relation, 0, False).get("relations") or ()
    with asking.connect(kb) as base:
        print_rows(sampled(base.graph, size, list(relations), seed), format, SAMPLE_COLUMNS)


def fit(
    output: Annotated[Path, typer.Option("--output", "-o", help="The JSON file for `kg build --weights`.")],
    files: Annotated[
        list[Path] | None, typer.Argument(metavar="[LABELS...]", help="Labels to add to kg's own.")
    ] = None,
    held_out: Annotated[Path | None, typer.Option(help="Also write the cross-validated assertions here.")] = None,
    ablate: Annotated[bool, typer.Option("--ablate", help="Also measure without each group of signals.")] = False,
    encoder: Annotated[bool, typer.Option(help="Compare glosses with the encoder, as a default build does.")] = True,
    encoding: Encoding = "utf-8",
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Refit the weights behind the scores, and print figures that are cross-validated by noun.

    Example: kg fit --ablate -o weights.json
    """
    from kg.evaluation.labels import Labels
    from kg.evaluation.refit import refit

    labels = Labels.read(files, encoding) if files else None
    with asking.connect(kb) as base:
        result = refit(base.graph, labels, encoder, ablate)
    result.write(output, held_out)
    print_rows(result.figures, format)
