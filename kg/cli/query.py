"""`kg find`, `range`, `domain`, `similar`, `compare` and `expand`."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cypher.errors import InputError
from kg.cli import asking
from kg.cli.asking import Attested, Input, Limit, MinScore, Nouns, Relations, SaidInstead, sense_cells
from kg.cli.measure import HeavierThan, LargerThan, LighterThan, SmallerThan, order_rows
from kg.cli.options import Encoding, Format, Kb, RowFormat, print_rows

if TYPE_CHECKING:
    from kg.query.records import Assertion, Comparison, Expansion, Fact, Member, Order, Profile, Said, Similar

log = logging.getLogger(__name__)

Row = dict[str, Any]
RelationNames = Annotated[list[str], typer.Argument(metavar="RELATION...", help="Such as hasTaste, or taste.")]
Best = Annotated[int, typer.Option("--limit", "-n", min=0, metavar="N", help="At most N, or 0 for all.")]

TABLE_ROWS = 25
SHARED = 6  # Adjectives in a row of the table of `similar`.


def find(
    adjectives: Annotated[
        list[str] | None, typer.Argument(metavar="ADJECTIVE...", help="Words, or senses such as hot#a#9.")
    ] = None,
    kind: Annotated[str | None, typer.Option(metavar="NOUN", help="Only kinds of this noun.")] = None,
    fact: Annotated[
        list[str] | None, typer.Option(metavar="RELATION=TAIL", help="Only nouns with this fact. Repeat it for more.")
    ] = None,
    larger_than: LargerThan = None,
    smaller_than: SmallerThan = None,
    heavier_than: HeavierThan = None,
    lighter_than: LighterThan = None,
    input: Input = None,
    relation: Relations = None,
    min_score: MinScore = 0.0,
    attested: Attested = False,
    said: SaidInstead = False,
    limit: Limit = None,
    encoding: Encoding = "utf-8",
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Find the nouns that have all these properties and facts.

    `score` is the lowest of those that match, and so is `count` with --said. Each line of --input is a search,
    with commas between its adjectives.

    Example: kg find sour yellow --kind fruit

    Example: kg find sharp --fact AtLocation=kitchen --lighter-than '1 kg'

    Example: kg find noisy --said
    """
    searches = [tuple(words) for words in [adjectives, *asking.read_lines(input, encoding)] if words]
    facts = [_fact(text) for text in fact or ()]
    limited = any(text is not None for text in (larger_than, smaller_than, heavier_than, lighter_than))
    if (facts or limited) and not searches and input is None:
        searches = [()]
    if not searches:
        raise InputError("Name an adjective, a file of them with --input, a --fact, or a limit such as --lighter-than.")
    where, most = asking.where(relation, min_score, attested), asking.how_many(limit, format, TABLE_ROWS)

    def rows(words: tuple[str, ...], found: list["Profile"]) -> Iterator[Row]:
        for each in found:
            typical: list[Assertion | Fact | Order] = [*each.assertions, *each.facts, *each.orders]
            matched: list[Assertion | Fact | Order | Said] = [*typical, *each.said]
            rarest = min(each.said, key=lambda one: one.count, default=None)
            yield sense_cells(each.sense) | {
                "query": " ".join(words),
                "score": min(one.score for one in matched),
                "inferred": any(one.inferred for one in typical),
                "basis": "said" if each.said else "typical",
                "count": rarest and rarest.count,
                "denied": rarest and rarest.denied,
            }

    def output(answers: Mapping[tuple[str, ...], list["Profile"]]) -> None:
        found = (row for item in answers.items() for row in rows(*item))
        columns = (
            "word sense synset basis count denied score gloss" if said else "word sense synset score inferred gloss"
        )
        _print(found, columns if said or asking.is_table(format) else f"{columns} basis", len(searches), format)
        _note_limit(answers.values(), limit, most)

    with asking.connect(kb) as base:
        ask = partial(base.find, facts=facts, kind=kind, limit=most, said=said, **where)
        ask = partial(ask, larger_than=larger_than, smaller_than=smaller_than)
        ask = partial(ask, heavier_than=heavier_than, lighter_than=lighter_than)
        asking.answer(base, lambda words: ask(*words), searches, output)


def _fact(text: str) -> tuple[str, str]:
    relation, _, tail = (part.strip() for part in text.partition("="))
    if not relation or not tail:
        raise InputError(f"--fact takes a relation and a tail, as in AtLocation=kitchen, not {text!r}.")
    return relation, tail


def range_(
    relations: RelationNames,
    min_score: MinScore = 0.0,
    attested: Attested = False,
    limit: Limit = None,
    kb: Kb = None,
    format: Format = None,
) -> None:
    """List the adjective senses that a relation can have as values.

    Example: kg range hasTaste
    """
    with asking.connect(kb) as base:
        most = asking.how_many(limit, format, TABLE_ROWS)
        ask = partial(base.range, limit=most, min_score=min_score, attested=attested)
        _print_members(base.batch(ask, relations), limit, most, format)


def domain(
    relations: RelationNames,
    min_score: MinScore = 0.0,
    attested: Attested = False,
    limit: Limit = None,
    kb: Kb = None,
    format: Format = None,
) -> None:
    """List the noun senses that a relation applies to.

    Example: kg domain taste --limit 100
    """
    with asking.connect(kb) as base:
        most = asking.how_many(limit, format, TABLE_ROWS)
        ask = partial(base.domain, limit=most, min_score=min_score, attested=attested)
        _print_members(base.batch(ask, relations), limit, most, format)


def similar(
    nouns: Nouns = None,
    input: Input = None,
    relation: Relations = None,
    min_score: MinScore = 0.0,
    attested: Attested = False,
    limit: Best = 20,
    encoding: Encoding = "utf-8",
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Find the nouns whose properties are most like a noun's.

    Example: kg similar lemon -r taste,color
    """
    names, where = asking.named(nouns, input, encoding), asking.where(relation, min_score, attested)

    def output(answers: Mapping[str, "Similar"]) -> None:
        asking.taken_as((answer.sense for answer in answers.values()), format)
        few = SHARED if asking.is_table(format) else None
        rows = (
            sense_cells(each.sense) | {"query": text, "score": each.score, "shared": ", ".join(each.shared[:few])}
            for text, answer in answers.items()
            for each in answer.neighbours
        )
        _print(rows, "word sense synset score shared", len(names), format)

    with asking.connect(kb) as base:
        asking.answer(base, partial(base.similar, limit=limit or None, **where), names, output)


def compare(
    nouns: Annotated[list[str] | None, typer.Argument(metavar="NOUN NOUN", help="The two nouns.")] = None,
    input: Input = None,
    relation: Relations = None,
    min_score: MinScore = 0.0,
    attested: Attested = False,
    limit: Limit = None,
    encoding: Encoding = "utf-8",
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Show what two nouns share, and what sets them apart.

    `first` and `second` are the two nouns' scores. In the rows `larger` and `heavier`, they are each noun's chance
    to be so. Each line of --input is a pair, with a comma between.

    Example: kg compare lemon apple
    """
    pairs = [tuple(words) for words in [nouns, *asking.read_lines(input, encoding)] if words]
    if wrong := [pair for pair in pairs or [()] if len(pair) != 2]:
        raise InputError(f"A comparison takes two nouns, not {list(wrong[0])}.")
    where, most = asking.where(relation, min_score, attested), asking.how_many(limit, format, 10)

    def row(of: str, first: "Assertion | None", second: "Assertion | None") -> Row:
        either = [each for each in (first, second) if each]
        scores = {"first": first and first.score, "second": second and second.score}
        inherited = ", ".join(each.inherited_from for each in either if each.inherited_from)
        inferred = any(each.inferred for each in either)
        return vars(either[0]) | scores | {"of": of, "inferred": inferred, "inherited_from": inherited or None}

    def rows(answer: "Comparison") -> Iterator[Row]:
        yield from order_rows(answer.orders)
        yield from (row("both", *pair) for pair in answer.shared[:most])
        yield from (row(answer.first.name, each, None) for each in answer.only_first[:most])
        yield from (row(answer.second.name, None, each) for each in answer.only_second[:most])

    def output(answers: Mapping[tuple[str, ...], "Comparison"]) -> None:
        asking.taken_as((sense for each in answers.values() for sense in (each.first, each.second)), format)
        found = (each | {"query": ", ".join(pair)} for pair in answers for each in rows(answers[pair]))
        _print(found, "of relation adjective first second inferred inherited_from magnitudes", len(pairs), format)
        parts = (part for a in answers.values() for part in (a.shared, a.only_first, a.only_second))
        _note_limit(parts, limit, most)

    with asking.connect(kb) as base:
        asking.answer(base, lambda pair: base.compare(pair[0], pair[1], **where), pairs, output)


def expand(
    nouns: Nouns = None,
    input: Input = None,
    paper: Annotated[bool, typer.Option("--paper", help="Rank by the paper's raw frequencies.")] = False,
    relation: Relations = None,
    min_score: MinScore = 0.0,
    attested: Attested = False,
    limit: Best = 20,
    encoding: Encoding = "utf-8",
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Propose members of the class that a noun names.

    They are the nouns and phrases of which the corpus says the adjectives that mark the class (WebChild,
    section 7). WordNet's members of the class, and phrases that end in one, are candidates too.

    Example: kg expand chocolate
    """
    names, where = asking.named(nouns, input, encoding), asking.where(relation, min_score, attested)

    def output(answers: Mapping[str, "Expansion"]) -> None:
        for answer in answers.values():
            asking.taken_as([answer.sense], format)
            log.info("Adjectives that mark %s: %s", answer.sense.name, ", ".join(answer.adjectives) or "none")
        rows = (
            vars(each) | {"query": text, "noun": each.text, "adjectives": ", ".join(each.adjectives)}
            for text, answer in answers.items()
            for each in answer.candidates
        )
        _print(rows, "noun score wordnet adjectives", len(names), format)

    with asking.connect(kb) as base:
        asking.answer(base, partial(base.expand, limit=limit or None, paper=paper, **where), names, output)


def _print_members(
    answers: Mapping[str, list["Member"]], limit: int | None, most: int | None, format: RowFormat | None
) -> None:
    rows = (
        vars(each) | sense_cells(each.sense) | {"query": relation}
        for relation, members in answers.items()
        for each in members
    )
    _print(rows, "word sense synset score assertions gloss", len(answers), format)
    _note_limit(answers.values(), limit, most)


def _print(rows: Iterable[Row], columns: str, questions: int, format: RowFormat | None) -> None:
    """Programs always get the column `query`. A person who asked one question does not need it."""
    alone = questions == 1 and asking.is_table(format)
    print_rows(rows, format, columns.split() if alone else ["query", *columns.split()])


def _note_limit(answers: Iterable[Any], limit: int | None, most: int | None) -> None:
    if limit is None and most and any(len(answer) >= most for answer in answers):
        log.info("The table stops at %d. Pass --limit 0 for all.", most)
