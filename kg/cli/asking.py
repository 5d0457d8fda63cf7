"""What the commands that ask questions share: filters, limits and batches."""

import gc
import logging
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import typer

import kg
from cypher.errors import InputError
from kg.cli.options import RowFormat

if TYPE_CHECKING:
    from kg.common.names import Sense
    from kg.query.records import Where

log = logging.getLogger(__name__)

K = TypeVar("K")
T = TypeVar("T")

EXPLAINED = 10  # Unknown names in a batch that get spelling suggestions.
IMAGENET_ID = re.compile(r"n\d{8}")
LETTER = re.compile(r"[^\W\d]")

Nouns = Annotated[
    list[str] | None,
    typer.Argument(metavar="NOUN...", help="Such as lemons, 'ice cream', lemon#n#1, lemon.n.01 or n07749582."),
]
Input = Annotated[
    str | None,
    typer.Option("--input", "-i", metavar="FILE", help="Ask for each line of FILE, or of - (stdin)."),
]
Relations = Annotated[
    list[str] | None,
    typer.Option("--relation", "-r", metavar="NAME", help="Only these relations: -r hasSize -r shape,weight."),
]
MinScore = Annotated[float, typer.Option(min=0, max=1, metavar="SCORE", help="Only what scores this or more.")]
Attested = Annotated[
    bool,
    typer.Option("--attested", help="Only what the corpus or a gloss says: nothing inferred or inherited."),
]
SaidInstead = Annotated[
    bool, typer.Option("--said", help="What the corpus says, typical or not, in place of what is typical.")
]
Limit = Annotated[
    int | None,
    typer.Option("--limit", "-n", min=0, metavar="N", help="At most N, or 0 for all. A table has a default."),
]


def connect(path: Path | None) -> "kg.KnowledgeBase":
    """Return `kg.open(path)`, after importing the library cheaply: that is most of the time that a question takes."""
    gc.disable()  # Imports leave no garbage, but would set off a search for it again and again.
    try:
        _import_driver()
        import_module("kg.home")
        import_module("kg.query.base")
    finally:
        gc.freeze()
        gc.enable()
    return kg.open(path)


def _import_driver() -> None:
    """Import `neo4j` without the data frame libraries that it imports if it finds them, which double its time."""
    unused = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(unused))  # type: ignore[arg-type]
    try:
        import_module("neo4j")
    finally:
        for name in unused:
            del sys.modules[name]


def where(relations: list[str] | None, min_score: float, attested: bool) -> "Where":
    return {"relations": listed(relations), "min_score": min_score, "attested": attested}


def listed(options: list[str] | None) -> list[str]:
    """The names in an option that may repeat, and may have commas."""
    return [name.strip() for each in options or () for name in each.split(",")]


def is_table(format: RowFormat | None) -> bool:
    return format in (None, RowFormat.table)


def how_many(limit: int | None, format: RowFormat | None, in_table: int) -> int | None:
    """People get the first rows, and programs get all."""
    return (in_table if is_table(format) else None) if limit is None else limit or None


def read_lines(file: str | None, encoding: str) -> list[list[str]]:
    """The cells of each line, between tabs, commas or semicolons. An ImageNet id ends its cell."""
    if file is None:
        return []
    from loaders.support.files import read_text

    text = "".join(block.text for block in read_text("/dev/stdin" if file == "-" else file, encoding))
    lines = (re.sub(r"^\s*(n\d{8}) ", r"\1\t", line) for line in text.splitlines())
    rows = ([cell.strip(' "') for cell in re.split("[\t,;]", line)] for line in lines)
    return [cells for row in rows if (cells := list(filter(None, row)))]


def named(nouns: list[str] | None, file: str | None, encoding: str) -> list[str]:
    """The arguments, and every name in the file. Numbers are no names, nor are the words after an ImageNet id."""
    names = list(nouns or ())
    for first, *others in read_lines(file, encoding):
        is_name = IMAGENET_ID.fullmatch if IMAGENET_ID.fullmatch(first) else LETTER.search
        names += [first, *filter(is_name, others)]
    if names:
        return names
    raise InputError(f"{file} names no noun." if file else "Name a noun, or a file of them with --input.")


def answer(
    kb: "kg.KnowledgeBase",
    question: Callable[[K], T],
    items: list[K],
    output: Callable[[Mapping[K, T]], None],
    at_once: Callable[[list[K]], Mapping[K, T]] | None = None,
) -> None:
    """Print the answers that there are. Then name the unknown items, if any, and fail."""
    if len(items) == 1:
        output({items[0]: question(items[0])})
        return
    answers = at_once(items) if at_once else kb.batch(question, items)
    output(answers)
    if missing := [item for item in dict.fromkeys(items) if item not in answers]:
        for item in missing[:EXPLAINED]:
            try:
                question(item)
            except InputError as error:
                log.error("%s", error)
        if rest := missing[EXPLAINED:]:
            log.error("Also unknown: %s", ", ".join(map(str, rest)))
        raise InputError(f"No answer for {len(missing):,} of {len(missing) + len(answers):,}.")


def sense_cells(sense: "Sense") -> dict[str, Any]:
    return {"word": sense.word, "sense": sense.name, "synset": sense.id, "gloss": sense.gloss}


def taken_as(senses: Iterable["Sense"], format: RowFormat | None) -> None:
    """Tell a person which sense of a word the answer is about."""
    for sense in senses if is_table(format) else ():
        log.info("%s: %s", sense.name, sense.gloss)
