"""How far a correction moves the rows around it: MAD on the assertion graph, with the corrections as its seeds.

A node is a noun with a value, such as an adjective sense. Edges join each seed to the rows with its value and a like
noun. A seed's label is its surprise: by how much the user's answer differs from the build's score.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy import sparse

from kg.common.sense_graphs import SenseGraphs
from kg.corrections.parameters import (
    ANCESTOR_DECAY,
    DOUBT,
    FEW_ROWS,
    INHERITED,
    ITSELF,
    LEAST_LIKENESS,
    NEAR,
    SAME_VALUE,
    SPREADING,
)
from kg.mad import mad
from loaders.support.checkpoints import cached_object, code_fingerprint, fingerprint
from loaders.support.matrices import Floats, Indices, Matrix, unit
from loaders.wordnet.inventory import inventory

BLOCK = 200  # seeds whose likenesses are held at once


@dataclass(frozen=True)
class Likeness:
    """Nouns are numbered as in their inventory."""

    features: Matrix  # nouns x features: the product of two rows is the likeness of their nouns
    ancestors: Matrix  # nouns x nouns

    @classmethod
    def of(cls, graphs: SenseGraphs) -> "Likeness":
        """Return it from the user's cache, where its first use puts it."""

        def make() -> Likeness:
            nouns = inventory("n")
            related = unit(graphs.nouns + ITSELF * sparse.eye_array(len(nouns.senses), dtype=np.float32))
            features = sparse.hstack([related, nouns.lineage(ANCESTOR_DECAY)], format="csr") * np.float32(0.5**0.5)
            return cls(Matrix(features), nouns.ancestors(ANCESTOR_DECAY))

        key = fingerprint(graphs.version, code_fingerprint("kg.corrections", "kg.common", "loaders"))
        return cached_object(f"likeness-{key}", make)

    def near(self, noun: int) -> Indices:
        """Return the nouns for which a correction of this one weighs much."""
        own = np.arange(self.ancestors.shape[0]) == noun
        weights = self.features @ self.features[[noun]].toarray().ravel() + INHERITED * (self.ancestors @ own)
        return np.flatnonzero(weights >= NEAR)

    def reach(self, seeds: Indices, nouns: Indices, shared: float) -> Matrix:
        """Return nouns x seeds: what a correction of each seed weighs for each noun, which is `shared` at least."""
        features, ancestors, blocks = self.features[nouns], self.ancestors[nouns], []
        for start in range(0, len(seeds), BLOCK):
            some = seeds[start : start + BLOCK]
            weights = (features @ self.features[some].T + INHERITED * ancestors[:, some]).toarray() + shared
            blocks.append(Matrix(weights * (weights >= LEAST_LIKENESS)))
        return Matrix(sparse.hstack(blocks, format="csr"))


def of_value(rows: ArrayLike) -> Floats:
    """Return what so many rows have in common by their value alone. Of a rare value, the build knows least."""
    return np.asarray(SAME_VALUE / (1 + np.asarray(rows) / FEW_ROWS), np.float32)


def spread(likeness: Likeness, seeds: pl.DataFrame, rows: pl.DataFrame) -> pl.DataFrame:
    """Return for each of the `rows` its `shift`, and the `seed` that pushes it most that way, as a row of `seeds`.

    Both have a `noun` (a place in the inventory) and a `value`. Seeds have a `surprise`, and the `variance` that was
    expected of it. The shift is one Newton step of a local regression: the surprise that reaches a row over the
    variance that does, to which 1 / DOUBT is added for as much of the row as no seed reaches.

    Each seed has a `cause`. Seeds of several causes also speak of their value as a whole; one stays among its like.
    """
    shift, strongest = np.zeros(len(rows)), np.zeros(len(rows), np.int64)
    by_value = rows.with_row_index().filter(pl.col("noun") >= 0).partition_by("value", as_dict=True)
    for value, own in seeds.with_row_index().filter(pl.col("noun") >= 0).partition_by("value", as_dict=True).items():
        if value not in by_value:
            continue
        shared = float(of_value(len(own) + len(by_value[value]))) * (1 - 1 / own["cause"].n_unique())
        weights = likeness.reach(own["noun"].to_numpy(), by_value[value]["noun"].to_numpy(), shared)
        reached = np.flatnonzero(np.diff(weights.indptr))
        weights, places, surprise = weights[reached], by_value[value]["index"].to_numpy()[reached], own["surprise"]
        if not len(reached):
            continue
        labels = np.column_stack([surprise.clip(0), (-surprise).clip(0), own["variance"], np.ones(len(own))])
        graph = sparse.block_array([[None, weights], [weights.T, None]], format="csr")
        scores = mad(graph, np.vstack([np.zeros((len(reached), 4)), labels]), SPREADING).scores
        up, down, variance, heard = scores[: len(reached)].T
        shift[places] = (up - down) / (variance + (1 - heard).clip(0) / DOUBT)
        pushes = weights.multiply(surprise.to_numpy()).multiply(np.sign(shift[places])[:, None])
        strongest[places] = own["index"].to_numpy()[Matrix(pushes).argmax(axis=1)]
    return pl.DataFrame({"shift": shift, "seed": strongest})


def answered(nodes: pl.DataFrame, chances: pl.Series, labels: pl.Series) -> pl.DataFrame:
    """Return the seeds for `spread`, from answers for these nodes with causes, to which the build gave `chances`."""
    rows = nodes.with_columns(chance=chances, label=labels)
    chance = pl.col("chance").cast(pl.Float64).clip(0.01, 0.99)
    return rows.select(
        "noun", "value", "cause", surprise=pl.col("label").cast(pl.Int8) - chance, variance=chance * (1 - chance)
    )


def shifted(chances: pl.Series, shifts: pl.Series) -> pl.Series:
    """Return the chances once their log-odds have moved by these shifts."""
    odds = chances.clip(0.001, 0.999) / (1 - chances.clip(0.001, 0.999)) * shifts.exp()
    return (odds / (1 + odds)).round(3)
