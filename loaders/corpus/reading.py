"""What a user says about how to read a corpus."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from fnmatch import fnmatch

from cypher.errors import InputError

EACH_FILE = "file"  # what `--group-by` takes in place of a column
KB_MARKER = ".kg"  # the file that marks a knowledge base's folder, which is no part of a corpus


class InputFormat(StrEnum):
    text = "text"
    html = "html"
    markdown = "markdown"
    table = "table"
    json = "json"
    parquet = "parquet"
    ngrams = "ngrams"
    syntactic = "syntactic"
    conllu = "conllu"


_OTHER_NAMES = {"csv": "table", "tsv": "table", "jsonl": "json", "md": "markdown", "conll": "conllu"}


@dataclass(frozen=True)
class Reading:
    """How to read one file. `years` is a first and a last year.

    Its documents are grouped by their cell in `group_column`, or else the whole file is in `group`.
    """

    encoding: str = "utf-8"
    years: tuple[int, int] | None = None
    text_column: str | None = None
    format: InputFormat | None = None
    group_column: str | None = None
    group: str | None = None


def parse_years(span: str) -> tuple[int, int]:
    """The first and the last year of `1950-2019`, `1950-` or `2019`."""
    if parts := re.fullmatch(r"([0-9]{4})?([-:])?([0-9]{4})?", span.replace(" ", "")):
        first, dash, last = parts.groups()
        years = int(first or 0), int(last or (9999 if dash else first or -1))
        if years[0] <= years[1]:
            return years
    raise InputError(f"--years {span} is not a range of years, such as 1950-2019, 1950- or 2019.")


def chosen_format(file_name: str, choices: Sequence[str]) -> InputFormat | None:
    """The format of the last choice that applies to a file. A choice is `FORMAT` or `PATTERN=FORMAT`."""
    chosen = None
    for choice in choices:
        pattern, _, name = choice.rpartition("=")
        try:
            named = InputFormat(_OTHER_NAMES.get(name.lower(), name.lower()))
        except ValueError:
            raise InputError(f"--input-format {name!r} is none of {', '.join(InputFormat)}.") from None
        if fnmatch(file_name, pattern or "*"):
            chosen = named
    return chosen
