"""`kg show`."""

import logging
import shutil
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from kg.cli import asking
from kg.cli.asking import Attested, Input, Limit, MinScore, Nouns, Relations
from kg.cli.options import Encoding, Format, Kb, RowFormat, print_rows
from kg.common.inert import printable

if TYPE_CHECKING:
    from kg.query.records import Assertion, Entry, Fact, Profile

log = logging.getLogger(__name__)

Statement = TypeVar("Statement", "Assertion", "Fact")

COLUMNS = """query noun noun_sense noun_synset relation adjective adjective_sense adjective_synset score
    salience inferred inherited_from count part seed"""
PER_RELATION = 6
MARKS = {
    "*": "inferred: neither the corpus nor the gloss says so",
    "^": "inherited: a hypernym suggested it, and it was scored for this noun",
}


def show(
    nouns: Nouns = None,
    input: Input = None,
    relation: Relations = None,
    min_score: MinScore = 0.0,
    attested: Attested = False,
    inherit: Annotated[bool, typer.Option(help="Include properties whose support came from a hypernym.")] = True,
    limit: Limit = None,
    encoding: Encoding = "utf-8",
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Show a noun's properties and facts, by sense.

    The most salient come first, and --limit counts for each relation.

    Example: kg show lemons 'ice cream' hot_pepper#n#2

    Example: kg show --input synsets.txt -r size,shape,weight --limit 1 --format tsv
    """
    names, where = asking.named(nouns, input, encoding), asking.where(relation, min_score, attested)
    output = partial(_print, limit=asking.how_many(limit, format, PER_RELATION), format=format)
    with asking.connect(kb) as base:
        many = partial(base.show_many, inherit=inherit, **where)
        asking.answer(base, partial(base.show, inherit=inherit, **where), names, output, many)


def _print(entries: Mapping[str, "Entry"], limit: int | None, format: RowFormat | None) -> None:
    if not asking.is_table(format):
        rows = (row for text, entry in entries.items() for row in _rows(text, entry, limit))
        print_rows(rows, format, COLUMNS.split())
        return
    for entry in entries.values():
        for profile in entry.senses:
            _print_sense(profile, limit)
        others = _of_no_sense(entry)
        for head in dict.fromkeys(fact.head for fact in others):
            typer.echo(typer.style(f"Facts about {printable(head)}", bold=True))
            _print_facts((fact for fact in others if fact.head == head), limit)
            print()
        if not entry.senses and not entry.facts:
            print("No facts.\n")
    marks = {_mark(each) for entry in entries.values() for each in entry.assertions}
    marks |= {"*" for entry in entries.values() if any(fact.inferred for fact in entry.facts)}
    for mark in sorted(marks - {""}):
        print(mark, MARKS[mark])


def _mark(assertion: "Assertion") -> str:
    return "^" if assertion.inherited_from else "*" if assertion.inferred else ""


def _print_sense(profile: "Profile", limit: int | None) -> None:
    sense = profile.sense
    title = sense.name if sense.word == sense.lemmas[0].lower() else f"{sense.word} ({sense.name})"
    typer.echo(typer.style(printable(title), bold=True) + printable(f"  {sense.id}  {sense.gloss}"))
    for relation, assertions in _by_relation(profile.assertions).items():
        values: dict[str, str] = {}  # Two senses of one word would look like a repetition.
        for each in assertions:
            values.setdefault(each.adjective, f"{each.adjective}{_mark(each)} {each.score:.2f}")
        _print_values(relation, list(values.values()), limit)
    _print_facts(profile.facts, limit)
    print("" if profile.assertions or profile.facts else "  No properties.\n")


def _print_facts(facts: Iterable["Fact"], limit: int | None) -> None:
    for relation, alike in _by_relation(facts).items():
        values = [f"{f.tail} (seed)" if f.seed else f"{f.tail}{'*' * f.inferred} {f.score:.2f}" for f in alike]
        _print_values(relation, values, limit)


def _of_no_sense(entry: "Entry") -> tuple["Fact", ...]:
    return entry.facts[sum(len(profile.facts) for profile in entry.senses) :]


def _print_values(relation: str, values: list[str], limit: int | None) -> None:
    """Lines break between values, not inside them."""
    shown = values[:limit]
    if more := len(values) - len(shown):
        shown.append(f"and {more} more")
    text = ", ".join(printable(value).replace(" ", "\0") for value in shown)
    label = f"  {printable(relation):15} "
    width = max(shutil.get_terminal_size((110, 0)).columns, 40)
    lines = textwrap.fill(text, width, initial_indent=label, subsequent_indent=" " * len(label), break_on_hyphens=False)
    print(lines.replace("\0", " "))


def _rows(text: str, entry: "Entry", limit: int | None) -> Iterator[dict[str, Any]]:
    """A fact's head and tail are in the columns `noun` and `adjective`."""
    for profile in entry.senses:
        for assertions in _by_relation(profile.assertions).values():
            yield from (vars(each) | {"query": text, "part": "properties"} for each in assertions[:limit])
        sense = {"noun_sense": profile.sense.name, "noun_synset": profile.sense.id}
        yield from (row | sense for row in _fact_rows(text, profile.facts, limit))
    yield from _fact_rows(text, _of_no_sense(entry), limit)


def _fact_rows(text: str, facts: Iterable["Fact"], limit: int | None) -> Iterator[dict[str, Any]]:
    for alike in _by_relation(facts).values():
        for fact in alike[:limit]:
            yield vars(fact) | {"query": text, "part": "facts", "noun": fact.head, "adjective": fact.tail}


def _by_relation(statements: Iterable[Statement]) -> dict[str, list[Statement]]:
    groups = defaultdict(list)
    for statement in statements:
        groups[statement.relation].append(statement)
    return groups
