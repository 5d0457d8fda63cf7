"""Labelled files: whether a noun has a property, or whether an adjective is in a relation's range."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import polars as pl

from cypher.errors import InputError
from kg.common.named import senses_of
from loaders.support.tables import read_table

log = logging.getLogger(__name__)

ANY_NOUN = "*"
_OPTIONAL = "relation", "noun_synsets", "adjective_synsets", "source"


@dataclass(frozen=True)
class Labels:
    """`rows` has `row`, `source`, `noun`, `property` and `label`. Each row's `readings` are its pairs of senses.

    A row is answered by the best of its readings, in its `relation` if it names one.
    """

    rows: pl.DataFrame
    readings: pl.DataFrame
    of_ranges: bool

    @classmethod
    def read(cls, paths: Sequence[Path], encoding: str = "utf-8", of_ranges: bool = False) -> Self:
        """Rows of `noun adjective label`, or for ranges of `adjective relation label`."""
        required = ("adjective", "relation") if of_ranges else ("noun", "adjective")
        columns = dict.fromkeys(required, pl.String) | {"label": pl.Boolean} | dict.fromkeys(_OPTIONAL, pl.String)
        rows = pl.concat(
            read_table(path, columns, required=3, encoding=encoding).with_columns(pl.col("source").fill_null(path.stem))
            for path in paths
        ).with_row_index("row")
        if rows.is_empty():
            raise InputError(f"{paths[0]} has no labelled rows.")
        if of_ranges:
            rows = rows.with_columns(noun=pl.lit(ANY_NOUN))
        readings = rows.select(
            "row",
            _plain("relation"),
            noun=pl.concat_list("noun") if of_ranges else _senses(rows, "noun"),
            adjective=_senses(rows, "adjective"),
        )
        readings = readings.explode("noun").explode("adjective").drop_nulls(["noun", "adjective"])
        if unknown := len(rows) - readings["row"].n_unique():
            log.warning("%d rows have a word that WordNet lacks. They count as not accepted.", unknown)
        rows = rows.select("row", "source", "label", "noun", property=_plain("relation" if of_ranges else "adjective"))
        return cls(rows, readings, of_ranges)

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
        return found.filter(pl.col("wanted").is_null() | (pl.col("wanted") == _plain("relation"))).drop("wanted")


def _plain(column: str) -> pl.Expr:
    """`hasTaste` and `taste` are the same relation."""
    text = pl.col(column).str.to_lowercase()
    return text.str.replace("^(has|evokes)", "") if column == "relation" else text


def _senses(rows: pl.DataFrame, part: str) -> pl.Series:
    """The listed synsets, or else all the senses of the word."""
    texts = rows[f"{part}_synsets"].fill_null(rows[part])
    known = {text: [sense for one in text.split(",") for sense in senses_of(one, part[0])] for text in texts.unique()}
    return pl.Series([known[text] for text in texts], dtype=pl.List(pl.String))
