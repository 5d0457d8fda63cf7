"""Labelled files: whether a noun has a property, or whether an adjective is in a relation's range."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import polars as pl

from cypher.errors import InputError
from kg.properties.disambiguation import lemmas
from kg.properties.relations import senses_of
from loaders.corpus.folding import fold
from loaders.tables import read_table

_COLUMNS = {"noun": pl.String, "adjective": pl.String, "label": pl.Boolean}
_OPTIONAL = dict.fromkeys(("relation", "noun_synsets", "adjective_synsets", "source"), pl.String)


@dataclass(frozen=True)
class Labels:
    """`rows` has `row`, `source`, `noun`, `adjective` and `label`. Each row's `readings` are its pairs of senses.

    A row is answered by the best of its readings, in its `relation` if it names one.
    """

    rows: pl.DataFrame
    readings: pl.DataFrame

    @classmethod
    def read(cls, paths: Sequence[Path], encoding: str = "utf-8") -> Self:
        tables = [
            read_table(path, _COLUMNS | _OPTIONAL, required=3, encoding=encoding).with_columns(
                pl.col("source").fill_null(path.stem)
            )
            for path in paths
        ]
        rows = pl.concat(tables).with_row_index("row")
        if rows.is_empty():
            raise InputError(f"{paths[0]} has no labelled rows.")
        readings = rows.select(
            "row",
            pl.col("relation").str.to_lowercase(),
            noun=_senses(rows, "noun"),
            adjective=_senses(rows, "adjective"),
        )
        rows = rows.select("row", "source", "label", pl.col("noun", "adjective").str.to_lowercase())
        return cls(rows, readings.explode("noun").explode("adjective").drop_nulls(["noun", "adjective"]))

    def answered(self, assertions: pl.DataFrame) -> pl.DataFrame:
        """The rows with the `score` and `accepted` that these assertions give them."""
        best = self.matching(assertions).group_by("row").agg(pl.col("score").max(), pl.col("accepted").any())
        rows = self.rows.join(best, "row", "left", maintain_order="left")
        return rows.with_columns(pl.col("score").fill_null(0), pl.col("accepted").fill_null(False))

    def matching(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """The `relation`, `noun`, `adjective` rows that are readings of a labelled row, with that `row`."""
        found = pairs.join(
            self.readings.rename({"relation": "wanted"}), ["noun", "adjective"], maintain_order="left_right"
        )
        return found.filter(
            pl.col("wanted").is_null() | (pl.col("wanted") == pl.col("relation").str.to_lowercase())
        ).drop("wanted")


def _senses(rows: pl.DataFrame, part: str) -> pl.Series:
    """The listed synsets, or else all the senses of the word."""
    words = pl.Series([fold(text).decode().lower().strip() for text in rows[part]])
    texts = rows[f"{part}_synsets"].fill_null(lemmas(words, part)).fill_null(words)
    known = {
        text: [sense for one in text.split(",") for sense in senses_of(one, part[0])]
        for text in texts.unique()
    }
    return pl.Series([known[text] for text in texts], dtype=pl.List(pl.String))
