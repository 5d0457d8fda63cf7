"""`kg said`."""

import logging
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain, repeat
from typing import TYPE_CHECKING, Annotated, Any

import typer

from cypher.errors import InputError
from kg.cli import asking
from kg.cli.asking import Input, Limit, MinScore, Nouns, Relations
from kg.cli.lines import NO_RELATION, UNDESCRIBED, counted, print_sides, print_title, print_values
from kg.cli.options import Encoding, Format, Kb, RowFormat, print_rows

if TYPE_CHECKING:
    from kg.query.base import KnowledgeBase
    from kg.query.records import Description, Grouped, Where

log = logging.getLogger(__name__)

Row = dict[str, Any]

COLUMNS = ["noun", "relation", "adjective", "count", "denied", "score"]
SENSES = ["noun_sense", "noun_synset", "adjective_sense", "adjective_synset"]
SHARES = ["group", "total", "share", "low", "high"]
VALUES = 40  # in the table of a noun
OVERVIEW = 15  # nouns, and adjectives, in the overview
PER_NOUN = 5  # values of each of those nouns, in the table
COMPARED = 4  # values in the table of groups
GROUPS = 20  # its rows
COMPARED_NOUNS = 3  # if none is named


def said(
    nouns: Nouns = None,
    by: Annotated[bool, typer.Option("--by", help="Compare the groups of `kg build --group-by`.")] = False,
    adjective: Annotated[
        list[str] | None,
        typer.Option("--adjective", "-a", metavar="WORD", help="With --by, compare these values: -a noisy,quiet."),
    ] = None,
    quotes: Annotated[bool, typer.Option("--quotes", help="Give a row for each value, with a quote.")] = False,
    input: Input = None,
    relation: Relations = None,
    min_score: MinScore = 0.0,
    limit: Limit = None,
    encoding: Encoding = "utf-8",
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Show what your corpus says of a noun, typical or not, and how often.

    With no noun, it shows what the corpus describes most, and what it says unusually often.

    Example: kg said room 'front desk'

    Example: kg said room --by -a noisy,quiet
    """
    if adjective and not by:
        raise InputError("--adjective chooses what --by compares. For one pair, try `kg explain NOUN ADJECTIVE`.")
    if quotes and by:
        raise InputError("Quotes are not kept for each group. Leave out --quotes or --by.")
    names = asking.named(nouns, input, encoding) if nouns or input else []
    where = asking.where(relation, min_score, False)
    with asking.connect(kb) as base:
        if by:
            names = names or [each.noun for each in base.most_described(limit=COMPARED_NOUNS, values=0, **where)]
            most = asking.how_many(limit, format, len(asking.listed(adjective)) or COMPARED)
            compare = partial(base.said_by_group, adjectives=asking.listed(adjective), limit=most, **where)
            output = partial(_print_groups, format=format, most=None if limit == 0 else GROUPS)
            asking.answer(base, compare, names, output)
        elif names:
            most = asking.how_many(limit, format, VALUES)
            ask, many = partial(base.said, limit=most, **where), partial(base.said_many, limit=most, **where)
            asking.answer(base, ask, names, partial(_print_descriptions, format=format, quotes=quotes), many)
        else:
            _overview(base, OVERVIEW if limit is None else limit or None, where, format, quotes)


def _print_descriptions(answers: Mapping[str, "Description"], format: RowFormat | None, quotes: bool) -> None:
    if quotes or not asking.is_table(format):
        rows = (vars(each) | {"query": text} for text, answer in answers.items() for each in answer.values)
        print_rows(rows, format, _columns(format, quotes, "query"))
        return
    for answer in answers.values():
        if not answer.distinct:
            print_title(answer.noun, UNDESCRIBED)
            continue
        print_title(
            answer.noun, f"described {_so_many(answer.total, 'time')}, with {_so_many(answer.distinct, 'adjective')}"
        )
        for relation, (contrasts, others) in answer.by_relation().items():
            labels = chain([relation or NO_RELATION], repeat(""))
            for contrast in contrasts:
                print_sides(next(labels), list(map(counted, contrast.first)), list(map(counted, contrast.second)))
            if others:
                print_values(next(labels), list(map(counted, others)))
        print()
    if any(len(answer.values) < answer.distinct for answer in answers.values()):
        log.info("These are the commonest values. Pass --limit 0 for all.")


def _overview(base: "KnowledgeBase", limit: int | None, where: "Where", format: RowFormat | None, quotes: bool) -> None:
    described = base.most_described(limit=limit, values=PER_NOUN if asking.is_table(format) else None, **where)
    unusual = base.unusual(limit=limit, **where)
    if quotes or not asking.is_table(format):
        lifts = {each.adjective: each.lift for each in unusual}
        lists = [each.values for each in described] + [each.nouns for each in unusual]
        distinct = dict.fromkeys(each for values in lists for each in values)
        rows = (vars(each) | {"lift": lifts.get(each.adjective)} for each in distinct)
        print_rows(rows, format, _columns(format, quotes, "lift"))
        return
    if not described:
        print("The corpus describes nothing.")
        return
    print_title("Described most", "how often, and with which adjectives")
    for noun in described:
        print_values(noun.noun, list(map(counted, noun.values)), figure=f"{noun.total:,}")
    if unusual:
        print()
        print_title("Said unusually often", "how many times as often as in general English, and of which nouns")
    for word in unusual:
        nouns = [f"{each.noun} {each.count:,}" for each in word.nouns]
        print_values(word.adjective, nouns, figure=f"{word.lift:,.0f}x")


def _print_groups(answers: Mapping[str, "Grouped"], format: RowFormat | None, most: int | None) -> None:
    if not asking.is_table(format):
        print_rows(_share_rows(answers), format, [*COLUMNS, *SHARES, *SENSES, "query"])
        return
    for answer in answers.values():
        if not answer.shares:
            print_title(answer.noun, "No group describes it so.")
            continue
        print_title(answer.noun, "each value's share of what a group says of it, with a 95% interval")
        rows: dict[str, Row] = {group: {"group": group, "(total)": total} for group, total in answer.groups.items()}
        for each in answer.shares:
            cell = f"{each.share:4.0%} ({each.low * 100:.0f}-{each.high:.0%})"
            rows[each.group].setdefault(each.said.adjective, cell)
        print_rows(list(rows.values())[:most], format)
        print()
        if most and len(rows) > most:
            log.info("These are the %d largest of %d groups. Pass --format tsv for all.", most, len(rows))


def _share_rows(answers: Mapping[str, "Grouped"]) -> Iterator[Row]:
    """Most groups never use most adjectives, so those that neither state nor deny a value get no row."""
    for text, answer in answers.items():
        yield from (
            vars(each.said) | vars(each) | {"query": text} for each in answer.shares if each.count + each.denied
        )


def _so_many(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def _columns(format: RowFormat | None, quotes: bool, last: str) -> list[str]:
    return [*COLUMNS, *([] if asking.is_table(format) else [*SENSES, last]), *["quote"] * quotes]
