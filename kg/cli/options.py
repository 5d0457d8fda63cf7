"""Options that commands share, and the one way that rows and questions reach the user."""

import json
import signal
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import chain, islice
from pathlib import Path
from typing import Annotated, Any

import typer

from cypher.errors import InputError
from kg.common.inert import defused, printable


class RowFormat(StrEnum):
    table = "table"
    tsv = "tsv"
    json = "json"


Kb = Annotated[Path | None, typer.Option("--kb", help="The knowledge base's folder. Default: $KG_HOME, else ./kb.")]
Format = Annotated[RowFormat | None, typer.Option("--format", help="How to print rows. Default: table.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Go ahead without asking.")]
Encoding = Annotated[str, typer.Option(help="The encoding of the input files.")]

MEASURED_ROWS = 1000  # A table's first rows set its widths, so that the rest can stream.
WIDEST = 60  # A longer cell is printed whole, but does not widen its column.


def print_rows(
    rows: Iterable[Mapping[str, Any]], format: RowFormat | None, columns: Sequence[str] | None = None
) -> None:
    """Stream rows to standard output. `columns` picks and orders cells, and is the header even of no rows."""
    rows = iter(rows)
    first = list(islice(rows, 1))
    names = list(columns or (first[0] if first else ()))
    values = ([row.get(name) for name in names] for row in chain(first, rows))
    if format is RowFormat.json:
        lines = _json(names, values)
    elif not names:
        return
    elif format is RowFormat.tsv:
        lines = chain([_tabbed(names)], map(_tabbed, values))
    else:
        lines = _table(names, values)
    sys.stdout.writelines(lines)


def confirm(message: str, yes: bool) -> None:
    """Return if the user agrees to what `message` announces."""
    if yes:
        return
    if not sys.stdin.isatty():
        raise InputError(f"{message} Pass --yes to go ahead.")
    if hasattr(signal, "siginterrupt"):  # Once polars is imported, Ctrl-C would not end the wait for an answer.
        signal.siginterrupt(signal.SIGINT, True)
    typer.confirm(f"{message} Go ahead?", abort=True, err=True)


def _json(names: list[str], rows: Iterator[list[Any]]) -> Iterator[str]:
    yield "["
    for nth, row in enumerate(rows):
        yield ",\n " * bool(nth) + json.dumps(dict(zip(names, row, strict=True)), default=str)
    yield "]\n"


def _tabbed(row: Iterable[Any]) -> str:
    return "\t".join(defused(_cell(value)) if isinstance(value, str) else _cell(value) for value in row) + "\n"


def _table(names: list[str], rows: Iterator[list[Any]]) -> Iterator[str]:
    from rich.cells import cell_len

    top = list(islice(rows, MEASURED_ROWS))
    columns = list(zip(names, *top, strict=True))
    widths = [min(max(cell_len(_rounded(value)) for value in column), WIDEST) for column in columns]
    numeric = [any(type(value) in (int, float) for value in column) for column in columns]
    for row in chain([names, ["-" * width for width in widths]], top, rows):
        cells = []
        for cell, width, right in zip(map(_rounded, row), widths, numeric, strict=True):
            padding = " " * (width - cell_len(cell))
            cells.append(padding + cell if right else cell + padding)
        yield "  ".join(cells).rstrip() + "\n"


def _rounded(value: object) -> str:
    if isinstance(value, float):
        return format(value, ".2e" if 0 < abs(value) < 0.001 else ".3f")
    return _cell(value)


def _cell(value: object) -> str:
    if isinstance(value, bool | list | tuple | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else printable(str(value))
