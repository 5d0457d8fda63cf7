"""What either method gives: a score for each candidate of the three stages, before any assertion is accepted."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from kg.properties.parameters import LEAST_MEMBER
from loaders.support.matrices import Floats, Matrix, matrix

KEY = ["relation", "noun", "adjective"]


@dataclass(frozen=True)
class Scores:
    ranges: pl.DataFrame  # as `verdicts` returns them
    domains: pl.DataFrame
    assertions: pl.DataFrame  # as `kg.properties.evidence.named` returns them
    readings: pl.DataFrame  # of the candidates, as `kg.properties.senses.disambiguate` returns them
    magnitudes: pl.DataFrame | None = None  # as `machine_magnitudes` returns them; the paper's method has none


def verdicts(scores: Floats, synsets: pl.Series, relations: list[str]) -> pl.DataFrame:
    """Return `relation`, `synset`, `score` and `accepted`, from scores that are senses (then words) x relations.

    A sense is accepted if the relation's label beats all that stands against it, which is a score above one half.
    """
    relation, sense = np.nonzero(scores[: len(synsets)].T >= LEAST_MEMBER)
    rows = {"relation": pl.Series(relations).gather(relation), "synset": synsets.gather(sense)}
    score = pl.Series(scores[sense, relation], dtype=pl.Float64).round(3)
    return pl.DataFrame(rows).with_columns(score=score, accepted=score > 0.5)


def membership(rows: pl.DataFrame, synsets: pl.Series, relations: list[str]) -> Matrix:
    """Return senses x relations: 1 where these `verdicts` accept the sense."""
    accepted = rows.filter("accepted")
    return matrix(accepted["synset"], synsets, accepted["relation"], pl.Series(relations))
