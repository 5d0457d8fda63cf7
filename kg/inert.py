"""What keeps a corpus's words from acting in a terminal or a spreadsheet."""

import re

# How a cell starts that a spreadsheet would unquote or compute. An apostrophe before it makes it text.
FORMULA = r'^\s*[-=+@"\uff1d\uff0b\uff0d\uff20]'

# What a terminal obeys: control codes, line separators, and the marks that reorder text.
_CONTROLS = dict.fromkeys([*range(32), *range(127, 160), *range(0x2028, 0x202F), *range(0x2066, 0x206A)], " ")


def printable(text: str) -> str:
    """`text` on one line, with nothing in it that a terminal would act on."""
    return text.translate(_CONTROLS)


def defused(cell: str) -> str:
    return "'" + cell if re.match(FORMULA, cell) else cell
