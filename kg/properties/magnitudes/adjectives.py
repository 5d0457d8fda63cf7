"""Holding hasSize, hasLength and hasWeight to the magnitudes: a bus is not light, and a toothbrush is not heavy."""

import math
from typing import NamedTuple

import polars as pl

from kg.properties.magnitudes.parameters import CONTRADICTED
from loaders.wordnet.inventory import inventory


class Scope(NamedTuple):
    """The values of a quantity, in metres or kilograms, at which these adjective senses can be typical."""

    quantity: str
    least: float
    most: float
    adjectives: str


# Each limit is a round number, past which about a tenth of the labelled pairs are typical, or fewer.
SCOPES = [
    Scope("length", 0.1, math.inf, "large#a#1 great#a#1 ample#a#3 bulky#a#1 biggish#a#1 outsize#a#1 capacious#a#1"),
    Scope("length", 0.3, math.inf, "huge#a#1 enormous#a#1 gigantic#a#1 colossal#a#1 elephantine#a#1 massive#a#1"),
    Scope("length", 0.3, math.inf, "humongous#a#1 hulking#a#1 monstrous#a#1 tall#a#1 tallish#a#1 high#a#2"),
    Scope("length", 0.01, math.inf, "long#a#2"),
    Scope("length", 0, 3, "small#a#1 minor#a#10 smallish#a#1 undersize#a#1 short#a#2 short#a#3"),
    Scope("length", 0, 1, "bantam#a#1 bitty#a#1 miniature#a#1 minuscule#a#3 pocket-size#a#2"),
    Scope("length", 0, 0.01, "microscopic#a#2 microscopic#a#4 infinitesimal#a#1"),
    Scope("mass", 1, math.inf, "heavy#a#1 hefty#a#2 massive#a#4 ponderous#a#2"),
    Scope("mass", 0, 100, "light#a#1 lightweight#a#1"),
]


def contradicted(pairs: pl.DataFrame, magnitudes: pl.DataFrame) -> pl.Series:
    """Return which pairs of a `noun` and an `adjective` (synsets) lie outside the adjective's scope."""
    scopes = pl.DataFrame(SCOPES, orient="row", schema=Scope.__annotations__)
    scopes = scopes.with_columns(name=pl.col("adjectives").str.split(" ")).explode("name")
    scopes = scopes.join(inventory("a").synsets.select("name", adjective="id"), "name")
    rows = pairs.select("noun", "adjective").join(scopes, "adjective", "left", maintain_order="left")
    rows = rows.join(magnitudes, ["noun", "quantity"], "left", maintain_order="left")
    return rows.select(~pl.col("value").is_between("least", "most").fill_null(True)).to_series()


def held_to(magnitudes: pl.DataFrame, assertions: pl.DataFrame) -> pl.DataFrame:
    """Return the assertions, with a low score for those that are `contradicted`.

    An adjective may be relative to a thing's own kind: an islet is small, for an island. No magnitude can tell
    that, so an assertion stays if the noun's gloss states it or it is labelled typical.
    """
    relative = pl.col("in_gloss") | pl.col("label").eq_missing("T")
    lowered = pl.when(~relative & contradicted(assertions, magnitudes))
    return assertions.with_columns(
        lowered.then(pl.col(name).clip(upper_bound=CONTRADICTED)).otherwise(name) for name in ("score", "salience")
    )
