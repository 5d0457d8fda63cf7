"""The stages of a long job, each announced, and kept on disk so that a later run can skip it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import polars as pl

from loaders.support.checkpoints import Rowwise, by_row, checkpoint, code_fingerprint, fingerprint
from loaders.support.progress import stage
from loaders.support.threads import repeatable


@dataclass
class Stages:
    """A stage's checkpoint is named after `key`, which covers the job's input and every stage before it."""

    folder: Path | None = None  # None keeps nothing
    key: str = ""

    def table(self, title: str, make: Callable[[], pl.DataFrame], *settings: object) -> pl.DataFrame:
        """Return what `make` returns. `settings` are what it reads besides the earlier stages."""

        def run() -> pl.DataFrame:
            with stage(title), repeatable():
                return make()

        self.key = fingerprint(self.key, title, settings)
        return checkpoint(self.folder, self.key, run)

    def remembering(self, make: Rowwise, settings: object) -> Rowwise:
        """Return `make`, which now skips the rows that it had in the last job, whatever that job's input was."""
        return partial(
            by_row, self.folder, fingerprint(make.__name__, settings, code_fingerprint("kg", "loaders")), make
        )
