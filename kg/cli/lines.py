"""The lines in which `kg show` and `kg said` list values for people."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import typer

from kg.common.inert import printable

if TYPE_CHECKING:
    from kg.query.records import Said

NO_RELATION = "(no relation)"
UNDESCRIBED = "The corpus does not describe it, or too seldom or unclearly to be sure."
LABEL = 15  # columns
UNBROKEN = "\0"  # stands for a space at which no line may break


def print_title(title: str, note: str = "") -> None:
    typer.echo(typer.style(printable(title), bold=True) + printable(f"  {note}" if note else ""))


def print_values(label: str, values: Sequence[str], limit: int | None = None, figure: str = "") -> None:
    """Print the first values after a label and, if there is one, a figure."""
    shown = list(values[:limit])
    if more := len(values) - len(shown):
        shown.append(f"and {more} more")
    _print_wrapped(f"{label:{LABEL}} {figure:>7} " if figure else label, _joined(shown))


def print_sides(label: str, first: Sequence[str], second: Sequence[str]) -> None:
    """Print opposite values on one line or, if they do not fit, each side on its own."""
    line = f"{_joined(first)}  against  {_joined(second)}"
    if len(_start(label) + line) <= _width():
        _print_wrapped(label, line)
    else:
        _print_wrapped(label, _joined(first))
        _print_wrapped(f"{'against':>{LABEL}}", _joined(second))


def counted(said: "Said") -> str:
    """Return `clean 4,210 (denied 96)`."""
    return f"{said.adjective} {said.count:,}" + (f" (denied {said.denied:,})" if said.denied else "")


def _joined(values: Iterable[str]) -> str:
    return ", ".join(printable(value).replace(" ", UNBROKEN) for value in values)


def _start(label: str) -> str:
    return f"  {printable(label):{LABEL}} "


def _width() -> int:
    return max(shutil.get_terminal_size((110, 0)).columns, 40)


def _print_wrapped(label: str, text: str) -> None:
    """Lines break between values, not inside them."""
    start, width = _start(label), _width()
    lines = textwrap.fill(text, width, initial_indent=start, subsequent_indent=" " * len(start), break_on_hyphens=False)
    print(lines.replace(UNBROKEN, " "))
