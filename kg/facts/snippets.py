"""The snippets of the extraction. They outweigh its counts, and few are shown, so they stay in the checkpoints."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import polars as pl

from loaders.corpus.tokens import tidied

_TEXTS = ["snippet", "source"]


@dataclass(frozen=True)
class Snippets:
    files: list[pl.LazyFrame]  # `Extract`'s counts, whose rows are numbered by `place` through all the files.

    @classmethod
    def of(cls, files: list[pl.LazyFrame]) -> Self:
        numbered, first = [], 0
        for file in files:
            numbered.append(file.with_row_index("place").with_columns(pl.col("place").cast(pl.Int64) + first))
            first += file.select(pl.len()).collect().item()
        return cls(numbered)

    def counts(self) -> Iterator[pl.DataFrame]:
        """Yield each file's counts, with a `place` instead of a snippet."""
        return (file.drop(*_TEXTS, "files").collect() for file in self.files)

    def at(self, places: pl.Series) -> pl.DataFrame:
        """Return the `snippet` and its `source` for each of these places."""
        wanted = places.to_frame("place")
        keys, found = wanted.unique().lazy(), []
        for file in self.files:
            rows = file.select("place", *_TEXTS).join(keys, "place", "semi").collect(engine="streaming")
            found.append(rows.with_columns(tidied(rows["snippet"])))  # A copy, which lets go of the file's other text.
        return wanted.join(pl.concat(found), "place", maintain_order="left").select(_TEXTS)
