"""Options that commands share, and the one way that rows and questions reach the user."""

import json
import sys
from collections.abc import Iterable, Mapping
from enum import StrEnum
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from cypher.errors import InputError


class RowFormat(StrEnum):
    table = "table"
    tsv = "tsv"
    json = "json"


Kb = Annotated[
    Path | None, typer.Option("--kb", help="The knowledge base's folder. Default: $KG_HOME, else ./kb.")
]
Format = Annotated[RowFormat | None, typer.Option("--format", help="How to print rows. Default: table.")]
Yes = Annotated[bool, typer.Option("--yes", "-y", help="Go ahead without asking.")]
Encoding = Annotated[str, typer.Option(help="The encoding of the input files.")]

_CONTROLS = dict.fromkeys([*range(32), *range(127, 160)], " ")


def _cell(value: object) -> str:
    if isinstance(value, bool | list | dict):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value).translate(_CONTROLS)


def print_rows(rows: Iterable[Mapping[str, Any]], format: RowFormat | None) -> None:
    """Write rows to standard output."""
    if format is RowFormat.json:
        print(json.dumps(list(rows), default=str))
        return
    rows = iter(rows)
    if (first := next(rows, None)) is None:
        return
    for row in chain([first.keys()], (row.values() for row in chain([first], rows))):
        print("\t".join(map(_cell, row)))


def confirm(message: str, yes: bool) -> None:
    """Return if the user agrees to what `message` announces."""
    if yes:
        return
    if not sys.stdin.isatty():
        raise InputError(f"{message} Pass --yes to go ahead.")
    typer.confirm(f"{message} Go ahead?", abort=True, err=True)
