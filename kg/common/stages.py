"""The stages of a long job, each announced, and kept on disk so that a later run can skip it."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import polars as pl

from kg.common.progress import stage
from loaders.support.checkpoints import checkpoint, fingerprint
from loaders.support.threads import repeatable

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Tables = TypeVar("Tables", bound="DataclassInstance")


@dataclass
class Stages:
    """A stage's checkpoint is named after `key`, which covers the job's input and every stage before it."""

    folder: Path | None = None  # None keeps nothing
    key: str = ""

    def table(self, title: str, make: Callable[[], pl.DataFrame], *settings: object) -> pl.DataFrame:
        """Return what `make` returns. `settings` are what it reads besides the earlier stages."""
        self.key = fingerprint(self.key, title, settings)
        return checkpoint(self.folder, self.key, partial(_run, title, make))

    def tables(self, title: str, kind: type[Tables], make: Callable[[], Tables], *settings: object) -> Tables:
        """Return what `make` returns, where that is a dataclass whose fields are all tables."""
        self.key = fingerprint(self.key, title, settings)
        made = cache(partial(_run, title, make))

        def kept(name: str) -> pl.DataFrame:
            return checkpoint(self.folder, f"{self.key}-{name}", lambda: getattr(made(), name))

        return kind(*(kept(field.name) for field in fields(kind)))


Result = TypeVar("Result")


def _run(title: str, make: Callable[[], Result]) -> Result:
    with stage(title), repeatable():
        return make()
