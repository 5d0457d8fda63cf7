"""Small delimited files, as people and spreadsheets save them: seeds, labelled rows, MAD's edges."""

import logging
import re
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import chain
from pathlib import Path

import polars as pl

from cypher.errors import InputError
from loaders.support.files import Block, joined, read_text

log = logging.getLogger(__name__)

MAX_CHARACTERS = 1 << 29
TITLE_ROWS = 5
SEPARATORS = "\t;,"
_TRUTH = {"true": True, "yes": True, "1": True, "1.0": True, "false": False, "no": False, "0": False, "0.0": False}

Columns = Mapping[str, pl.DataType | type[pl.DataType]]


def read_table(path: str | Path, columns: Columns, *, required: int, encoding: str = "utf-8") -> pl.DataFrame:
    """The file's rows, as `line` and `columns`, of which all after the first `required` may be null.

    Cells are separated by tabs, semicolons or commas. A header that names the required columns may give the
    columns in any order, and among others. Titles, and any other header, are skipped.
    """
    return read_any_table(path, [(columns, required)], encoding)


def read_any_table(path: str | Path, layouts: Sequence[tuple[Columns, int]], encoding: str = "utf-8") -> pl.DataFrame:
    """As `read_table`, with the first of these columns, and numbers of required ones, that the file suits.

    That is the one which its header names or, without a header, the one with a cell more than is required.
    """
    rows = _lines(str(path), encoding)
    separator = likeliest_separator(rows["text"].head(100), layouts[0][1])
    rows = rows.select("line", cells=split_cells(rows["text"], separator))
    rows = rows.filter(pl.col("cells").list.join("") != "")
    top = [{cell.lower() for cell in cells} for cells in rows["cells"].head(TITLE_ROWS + 1)]
    filled = rows["cells"].head(100).list.eval(pl.element() != "").list.sum().max()
    named = (each for each in layouts if any(set(list(each[0])[: each[1]]) <= cells for cells in top))
    columns, required = next(chain(named, (each for each in layouts if each[1] + 1 == filled), layouts))
    skipped, names = _heading(rows["cells"].head(TITLE_ROWS + 1).to_list(), columns, required)
    if skipped:
        log.info("%s: the heading ends at line %d", path, rows["line"][skipped - 1])
    rows, cell = rows.slice(skipped), pl.col("cells").list.get
    cells = {name: cell(names.index(name.lower()), null_on_oob=True).replace("", None) for name in columns}
    table = rows.select("line", **cells)

    def refuse(wrong: pl.Series, problem: str, column: str = "line") -> None:
        if wrong.any():
            row = table.filter(wrong).row(0, named=True)
            raise InputError(f"{path}, line {row['line']}: {problem.format(str(row[column])[:60])}")

    layout = f"The columns are {', '.join(columns)}, separated by tabs, semicolons or commas."
    refuse(rows["cells"].list.slice(len(names)).list.join("") != "", f"too many cells. {layout}")
    for place, (name, dtype) in enumerate(columns.items()):
        refuse(table[name].is_null() & (place < required), f"no {name}. {layout}")
        values, expected = _typed(table[name], dtype, separator)
        refuse(values.is_null() & table[name].is_not_null(), f"the {name} {{!r}} is not {expected}.", name)
        table = table.with_columns(values)
    return table


def likeliest_separator(lines: pl.Series, cells: int) -> str:
    """A tab if that splits half of these lines into this many cells, else the separator that splits most."""
    fits = {}
    for separator in SEPARATORS:
        per_line = lines.str.count_matches(separator, literal=True)
        if (split := (per_line >= max(cells - 1, 1)).sum()) * 2 >= len(lines):
            fits[separator] = (separator == "\t", split, per_line.min())
    return max(fits, key=fits.__getitem__, default="\t")


def read_whole(url: str, encoding: str = "utf-8") -> str:
    """The text of a file that is not a corpus: a table, a page or settings."""
    text = joined(read_text(url, encoding), MAX_CHARACTERS)
    return unicodedata.normalize("NFC", text).replace("\N{NO-BREAK SPACE}", " ")


def _lines(url: str, encoding: str) -> pl.DataFrame:
    text = read_whole(url, encoding)
    return Block(url, 1, text).lines().filter(pl.col("text").str.strip_chars() != "")


def split_cells(lines: pl.Series, separator: str) -> pl.Series:
    """Each line's list of cells. A cell is quoted only if its quotes are well formed, so a lone `"` is a token."""
    cell = pl.element().str.strip_chars()
    if not lines.str.contains('"', literal=True).any():
        return lines.str.split(separator).list.eval(cell)
    quoted = r'"(?:[^"\t]|"")*"'
    cell = pl.element().str.strip_suffix(separator).str.strip_chars()
    cells = (lines + separator).str.extract_all(f"(?: *{quoted} *|[^{separator}]*){separator}")
    inside = unquoted(cell).str.strip_chars()
    return cells.list.eval(pl.when(cell.str.contains(f"^{quoted}$")).then(inside).otherwise(cell))


def unquoted(cell: pl.Expr) -> pl.Expr:
    """What a cell says that a spreadsheet has quoted."""
    return cell.str.slice(1).str.strip_suffix('"').str.replace_all('""', '"', literal=True)


def _heading(top: list[list[str]], columns: Columns, required: int) -> tuple[int, list[str]]:
    """How many of the first rows are titles or a header, and the lower-case names of the cells in a row."""
    names = [name.lower() for name in columns]
    for place, row in enumerate(top):
        cells = [cell.lower() for cell in row]
        if set(names[:required]) <= set(cells) or (len(set(cells)) > 1 and set(cells) <= set(names)):
            return place + 1, cells + [name for name in names if name not in cells]
    for place, cells in enumerate(top):
        if sum(map(bool, cells)) >= min(required, 2) and not cells[0].startswith("# "):
            numbers = [cell for cell, kind in zip(cells, columns.values(), strict=False) if kind.is_numeric()]
            return place + (any(map(names_numbers, numbers)) and place + 1 < len(top)), names
    return 0, names


def names_numbers(cell: str) -> bool:
    """Whether a cell in a column of numbers is the column's name, and not a number gone wrong."""
    return bool(re.fullmatch(r"(?!(nan?|inf|infinity|null|none)$)[a-z][a-z_ .()-]*", cell.lower()))


def _typed(cells: pl.Series, dtype: pl.DataType | type[pl.DataType], separator: str) -> tuple[pl.Series, str]:
    """The cells' values, null where there is none, and what a cell should have been."""
    if dtype == pl.Boolean:
        return cells.str.to_lowercase().replace_strict(_TRUTH, default=None), "true or false"
    if dtype.is_float():
        # Spreadsheets separate cells by semicolons where the comma is the decimal mark.
        values = (cells.str.replace(",", ".") if separator == ";" else cells).cast(dtype, strict=False)
        return values.set(~values.is_finite().fill_null(True), None), "a number such as 0.5"
    return cells.cast(dtype, strict=False), "a whole number" if dtype.is_integer() else "a known value"
