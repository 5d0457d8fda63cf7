"""Progress, warnings and errors on standard error."""

import logging
import shutil
import sys
import time
from typing import TextIO

from kg.common.inert import printable

QUIET = 30  # seconds without a line, after which a log gets a passing message


class Messages(logging.StreamHandler[TextIO]):
    """On a terminal, the next message overwrites a `passing` one, such as a progress bar. A log gets few of those."""

    terminator = ""

    def __init__(self) -> None:
        super().__init__()
        self._last_line = time.time()

    def emit(self, record: logging.LogRecord) -> None:
        if sys.stderr.isatty() or not hasattr(record, "passing") or record.created - self._last_line >= QUIET:
            self._last_line = record.created
            super().emit(record)

    def format(self, record: logging.LogRecord) -> str:
        text = "\n".join(map(printable, super().format(record).split("\n")))  # It may quote files and words.
        if not sys.stderr.isatty():
            return text + "\n"
        passing = hasattr(record, "passing")
        return "\r\x1b[K" + (text[: shutil.get_terminal_size().columns - 1] + "\r" if passing else text + "\n")
