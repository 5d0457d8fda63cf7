"""`kg measure`, and how lengths and masses appear in other commands."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kg.cli import asking
from kg.cli.asking import Input, Limit, Nouns
from kg.cli.options import Encoding, Format, Kb, print_rows
from kg.common.quantities import RELATIONS, SI, Amount

if TYPE_CHECKING:
    from kg.query.records import Magnitude, Measure, Order

COLUMNS = """query noun_synset length_m mass_kg noun_sense length_m_low length_m_high mass_kg_low mass_kg_high
    inferred gloss"""
TABLE = "query noun_sense length mass inferred gloss"
TABLE_SENSES = 3


def _than(help: str) -> Any:
    return typer.Option(metavar="NOUN|QUANTITY", help=help)


LargerThan = Annotated[str | None, _than("Only things longer than this: cat, '30 cm'.")]
SmallerThan = Annotated[str | None, _than("Only things shorter than this.")]
HeavierThan = Annotated[str | None, _than("Only things heavier than this: cat, '2 kg'.")]
LighterThan = Annotated[str | None, _than("Only things lighter than this.")]


def measure(
    nouns: Nouns = None,
    input: Input = None,
    limit: Limit = None,
    encoding: Encoding = "utf-8",
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Show how long and how heavy a typical one is.

    The length is the longest dimension. An interval holds the true value four times in five. A word's first row is
    its likeliest physical sense, and --limit counts senses. Materials and very general classes have empty cells.

    Example: kg measure bus toothbrush 'tennis ball'
    """
    names, most = asking.named(nouns, input, encoding), asking.how_many(limit, format, TABLE_SENSES)

    def output(answers: Mapping[str, list["Measure"]]) -> None:
        rows = ({"query": text} | _cells(each) for text, senses in answers.items() for each in senses[:most])
        print_rows(rows, format, (TABLE if asking.is_table(format) else COLUMNS).split())

    with asking.connect(kb) as base:
        asking.answer(base, base.measure, names, output, base.measure_many)


def order_rows(orders: Iterable["Order"]) -> Iterator[dict[str, Any]]:
    """Yield rows of `kg compare`, in which `first` and `second` are each noun's chance to be the greater."""
    for order in orders:
        greater = order.sense if order.score >= 0.5 or order.other is None else order.other
        sides = ((order.sense, order.magnitude), (order.other or order.sense, order.limit))
        values = ", ".join(f"{sense.name} {Amount(order.quantity, each.value)}" for sense, each in sides)
        yield {
            "of": greater.name,
            "relation": RELATIONS[order.quantity],
            "adjective": order.comparative,
            "first": round(order.score, 3),
            "second": round(1 - order.score, 3),
            "inferred": order.inferred,
            "magnitudes": values,
        }


def _cells(measured: "Measure") -> dict[str, Any]:
    sense, magnitudes = measured.sense, {quantity: measured.of(quantity) for quantity in SI}
    cells: dict[str, Any] = {"noun_synset": sense.id, "noun_sense": sense.name, "gloss": sense.gloss}
    for quantity, magnitude in magnitudes.items():
        if magnitude:
            key = f"{quantity}_{SI[quantity]}"
            cells |= {key: magnitude.value, f"{key}_low": magnitude.low, f"{key}_high": magnitude.high}
            cells |= {quantity: _spelled(quantity, magnitude), "inferred": magnitude.inferred}
    return cells


def _spelled(quantity: str, magnitude: "Magnitude") -> str:
    value, low, high = (Amount(quantity, each) for each in (magnitude.value, magnitude.low, magnitude.high))
    return f"{value} ({low} to {high})"
