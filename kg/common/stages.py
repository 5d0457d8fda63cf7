"""The stages of a long job, each announced, and kept on disk so that a later run can skip it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from loaders.support.checkpoints import checkpoint, fingerprint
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
