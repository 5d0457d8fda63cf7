"""What keeps a corpus's words from acting in a terminal or a spreadsheet."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import polars as pl

# How a cell starts that a spreadsheet would unquote or compute. An apostrophe before it makes it text.
FORMULA = r'^\s*[-=+@"\uff1d\uff0b\uff0d\uff20]'

# What a terminal obeys: control codes, line separators, and the marks that reorder text.
CONTROLS = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]"


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would act on."""
    return re.sub(CONTROLS, " ", text)


def defused(cell: str) -> str:
    return "'" + cell if re.match(FORMULA, cell) else cell


def inert_cells(table: "pl.DataFrame") -> "pl.DataFrame":
    """Each text on one line, and `defused`."""
    import polars as pl

    cells = pl.col(pl.String).str.replace_all(CONTROLS, " ")
    return table.with_columns(pl.when(cells.str.contains(FORMULA)).then("'" + cells).otherwise(cells).name.keep())
