"""`kg show`."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

from kg.cli import asking
from kg.cli.asking import Attested, Input, Limit, MinScore, Nouns, Relations, SaidInstead
from kg.cli.lines import NO_RELATION, UNDESCRIBED, counted, print_title, print_values
from kg.cli.options import Encoding, Format, Kb, RowFormat, print_rows

if TYPE_CHECKING:
    from kg.common.names import Sense
    from kg.query.records import Assertion, Entry, Fact, Profile, Said

log = logging.getLogger(__name__)

Statement = TypeVar("Statement", "Assertion", "Fact", "Said")

COLUMNS = """query noun noun_sense noun_synset relation adjective adjective_sense adjective_synset score
    salience inferred inherited_from count part seed basis denied"""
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
    said: SaidInstead = False,
    inherit: Annotated[bool, typer.Option(help="Include properties whose support came from a hypernym.")] = True,
    limit: Limit = None,
    encoding: Encoding = "utf-8",
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Show a noun's typical properties and its facts, by sense.

    The most salient come first, and --limit counts for each relation.

    Example: kg show lemons 'ice cream' hot_pepper#n#2

    Example: kg show --input synsets.txt -r size,shape,weight --limit 1 --format tsv
    """
    names, where = asking.named(nouns, input, encoding), asking.where(relation, min_score, attested)
    output = partial(_print, limit=asking.how_many(limit, format, PER_RELATION), format=format, said=said)
    with asking.connect(kb) as base:
        many = partial(base.show_many, inherit=inherit, said=said, **where)
        asking.answer(base, partial(base.show, inherit=inherit, said=said, **where), names, output, many)


def _print(entries: Mapping[str, "Entry"], limit: int | None, format: RowFormat | None, said: bool) -> None:
    if not asking.is_table(format):
        rows = ({"basis": "typical"} | row for text, entry in entries.items() for row in _rows(text, entry, limit))
        print_rows(rows, format, COLUMNS.split())
        return
    for entry in entries.values():
        if said:
            _print_said(entry, limit)
            continue
        for profile in entry.senses:
            _print_sense(profile, limit)
        others = _of_no_sense(entry)
        for head in dict.fromkeys(fact.head for fact in others):
            print_title(f"Facts about {head}")
            _print_facts((fact for fact in others if fact.head == head), limit)
            print()
        if entry.own_word:
            print_title(entry.own_word, "WordNet lacks it, so it has no typical properties. Try `kg said`, or --said.")
            print()
        elif not entry.senses and not entry.facts:
            print("No facts.\n")
    marks = {_mark(each) for entry in entries.values() for each in entry.assertions}
    marks |= {"*" for entry in entries.values() if any(fact.inferred for fact in entry.facts)}
    for mark in sorted(marks - {""}):
        print(mark, MARKS[mark])


def _mark(assertion: "Assertion") -> str:
    return "^" if assertion.inherited_from else "*" if assertion.inferred else ""


def _print_heading(sense: "Sense") -> None:
    title = sense.name if sense.word == sense.lemmas[0].lower() else f"{sense.word} ({sense.name})"
    print_title(title, f"{sense.id}  {sense.gloss}")


def _print_said(entry: "Entry", limit: int | None) -> None:
    """Print the senses of which something is said, the most described first."""
    senses = {profile.sense.id: profile.sense for profile in entry.senses}
    for synset in dict.fromkeys(each.noun_synset for each in entry.said):
        values = [each for each in entry.said if each.noun_synset == synset]
        if synset in senses:
            _print_heading(senses[synset])
        else:
            print_title(values[0].noun, values[0].noun_sense or "WordNet lacks it")
        print("  Said by the corpus, so many times:")
        for relation, alike in _by_relation(values).items():
            print_values(relation, list(map(counted, alike)), limit)
        print()
    if not entry.said:
        print_title(entry.own_word or entry.senses[0].sense.word, UNDESCRIBED)


def _print_sense(profile: "Profile", limit: int | None) -> None:
    _print_heading(profile.sense)
    for relation, assertions in _by_relation(profile.assertions).items():
        values: dict[str, str] = {}  # Two senses of one word would look like a repetition.
        for each in assertions:
            values.setdefault(each.adjective, f"{each.adjective}{_mark(each)} {each.score:.2f}")
        print_values(relation, list(values.values()), limit)
    _print_facts(profile.facts, limit)
    print("" if profile.assertions or profile.facts else "  No properties.\n")


def _print_facts(facts: Iterable["Fact"], limit: int | None) -> None:
    for relation, alike in _by_relation(facts).items():
        values = [f"{f.tail} (seed)" if f.seed else f"{f.tail}{'*' * f.inferred} {f.score:.2f}" for f in alike]
        print_values(relation, values, limit)


def _of_no_sense(entry: "Entry") -> tuple["Fact", ...]:
    return entry.facts[sum(len(profile.facts) for profile in entry.senses) :]


def _rows(text: str, entry: "Entry", limit: int | None) -> Iterator[dict[str, Any]]:
    """A fact's head and tail are in the columns `noun` and `adjective`."""
    for values in _by_relation(entry.said).values():
        yield from (vars(each) | {"query": text, "part": "properties", "basis": "said"} for each in values[:limit])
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
        groups[statement.relation or NO_RELATION].append(statement)
    return groups
