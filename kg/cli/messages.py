"""Progress, warnings and errors on standard error."""

import logging
import shutil
import sys
from typing import TextIO

from kg.common.inert import printable


class Messages(logging.StreamHandler[TextIO]):
    """On a terminal, the next message overwrites a `passing` one, such as the name of one file among thousands."""

    terminator = ""

    def format(self, record: logging.LogRecord) -> str:
        text = "\n".join(map(printable, super().format(record).split("\n")))  # It may quote files and words.
        if not sys.stderr.isatty():
            return text + "\n"
        passing = getattr(record, "passing", False)
        return "\r\x1b[K" + (text[: shutil.get_terminal_size().columns - 1] + "\r" if passing else text + "\n")
