"""`kg correct` and `kg review`."""

import logging
import re
import signal
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict
from itertools import islice
from typing import TYPE_CHECKING, Annotated

import typer

import kg
from cypher.errors import InputError, StoreError
from kg.cli import asking
from kg.cli.options import Encoding, Format, Kb, RowFormat, print_rows
from kg.common.inert import printable

if TYPE_CHECKING:
    from kg.common.corrections import Change
    from kg.query.review import Question, Review

log = logging.getLogger(__name__)

LISTED = "head", "relation", "tail", "label", "number", "kind", "origin"
CHANGED = "change", "head", "relation", "tail", "before", "after", "because"
LABELS = {"yes": True, "1": True, "no": False, "0": False}
KEYS = "y typical, n not, s skip, b back, q quit"

DryRun = Annotated[bool, typer.Option("--dry-run", help="Show what would change, and change nothing.")]


def correct(
    row: Annotated[
        list[str] | None, typer.Argument(metavar="[HEAD [RELATION] TAIL yes|no]", help="See the examples.")
    ] = None,
    input: Annotated[
        str | None,
        typer.Option("--input", "-i", metavar="FILE", help="A table as `kg sample` writes it, or - (stdin)."),
    ] = None,
    list_: Annotated[bool, typer.Option("--list", help="List the corrections. As TSV, --input reads them.")] = False,
    undo: Annotated[
        list[str] | None, typer.Option(metavar="NUMBER", help="Take back 7, or 12-40, of --list. May repeat.")
    ] = None,
    dry_run: DryRun = False,
    encoding: Encoding = "utf-8",
    kb: Kb = None,
    format: Format = None,
) -> None:
    """Say yes or no to a row, or give a magnitude. Corrections spread to like nouns, and outlast rebuilds.

    With no row, it takes in the edges that you have added or deleted in Browser.

    \b
    Examples: kg correct hotel portable no           kg correct knife UsedFor 'cut bread' yes
              kg correct room said green no          kg correct metallic inRange hasTaste no
              kg correct lemon '9 cm'                kg correct --input labelled.tsv --dry-run
    """
    if sum(map(bool, (row, input, list_, undo))) > 1:
        raise InputError("Give only one of a row, --input, --list and --undo.")
    words, label = (row[:-1], LABELS[row[-1].lower()]) if row and row[-1].lower() in LABELS else (row or [], None)
    with kg.open(kb) as base:
        if list_:
            rows = (asdict(each) | {"label": int(each.label)} for each in base.corrections())
            print_rows(rows, format, LISTED)
            return
        if undo:
            changes = base.undo(*_numbers(undo, base), dry_run=dry_run)
        elif input:
            changes = base.correct_from("/dev/stdin" if input == "-" else input, encoding=encoding, dry_run=dry_run)
        else:
            changes = base.correct_many([(*words, label)] if row else [], dry_run=dry_run)
    _print_changes(changes, format, dry_run)


def review(
    relation: asking.Relations = None,
    kind: Annotated[str | None, typer.Option(metavar="NOUN", help="Only nouns of this kind, such as fruit.")] = None,
    limit: Annotated[int | None, typer.Option("--limit", "-n", min=1, metavar="N", help="Stop after N rows.")] = None,
    dry_run: DryRun = False,
    kb: Kb = None,
) -> None:
    """Answer, one key a row, for the accepted assertions whose answers would teach most. Leave at any time.

    Example: kg review -r size --kind vehicle
    """
    with kg.open(kb) as base:
        questions = base.review(relations=asking.listed(relation), kind=kind)
        if not len(questions):
            raise InputError("There is no accepted assertion of that sort to ask about.")
        log.info("Is it typical: are most of them so?  %s", KEYS)
        for name in {"SIGTERM", "SIGHUP"} & set(dir(signal)):  # A closed terminal loses no answer.
            signal.signal(getattr(signal, name), signal.default_int_handler)
        with suppress(KeyboardInterrupt, EOFError, OSError):
            _ask(questions, limit)
        try:
            changes = questions.save(dry_run)
        except StoreError as error:
            raise StoreError(f"{error} Your answers are kept: kg correct --input {_kept(questions)}") from error
    _print_changes(changes, None, dry_run)


def _numbers(texts: list[str], base: "kg.KnowledgeBase") -> Iterator[int]:
    """A span stands for those of its numbers that there are."""
    for text in texts:
        if not (span := re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", text)):
            raise InputError(f"--undo takes a number such as 7, or a span such as 12-40, not {text!r}.")
        first, last = int(span[1]), int(span[2] or span[1])
        yield from [each.number for each in base.corrections() if first <= each.number <= last] or [first]


def _ask(questions: "Review", limit: int | None) -> None:
    asked: list[Question] = []
    for question in islice(questions, limit):
        asked.append(question)
        place = len(asked) - 1
        while place < len(asked):
            key = _key(asked[place], place + 1)
            if key == "q":
                return
            if key in "yn":
                questions.answer(asked[place], key == "y")
            place = max(place - 1, 0) if key == "b" else place + 1


def _key(question: "Question", number: int) -> str:
    """Show a question, and return the first of KEYS that is pressed. From a pipe, each key is on a line."""
    lines = [
        f"{number}. {question.noun}  {question.relation}  {question.adjective}   ({question.score:.2f})",
        f"   {question.noun_sense}: {question.noun_gloss}",
        f"   {question.adjective_sense}: {question.adjective_gloss}",
        *([f'   "{question.quote}"'] if question.quote else []),
    ]
    print("\n" + "\n".join(map(printable, lines)))
    while True:
        print("   [y/n/s/b/q] ", end="", flush=True)
        key = (typer.getchar() if sys.stdin.isatty() else sys.stdin.readline() or "q").strip().lower()[:1]
        print(printable(key), flush=True)
        if key and key in "ynsbq":
            return key
        log.info("   %s", KEYS)


def _kept(questions: "Review") -> str:
    """Write the answers into a new file, and return its name."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", prefix="kg-review-", suffix=".tsv", delete=False) as file:
        file.writelines(f"{each.head}\t{each.tail}\t{each.label:d}\n" for each in questions.answers.values())
    return file.name


def _print_changes(changes: Sequence["Change"], format: RowFormat | None, dry_run: bool) -> None:
    """A table leaves out the rows that only get another score, unless a correction names them."""
    shown = [each for each in changes if each.direct or each.change != "rescored" or not asking.is_table(format)]
    if shown or not asking.is_table(format):
        print_rows(map(asdict, shown), format, CHANGED)
    counts = Counter(each.change for each in changes)
    summary = ", ".join(f"{count:,} {change}" for change, count in sorted(counts.items())) or "No row changes"
    log.info("%s.%s", summary, " This was a dry run: nothing is stored." * dry_run)
