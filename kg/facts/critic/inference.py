"""What the facts of other senses suggest for a sense."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl

from kg.facts import parameters
from kg.facts.critic.nouns import Nouns
from loaders.support.matrices import Floats, Indices, Matrix, strongest, unit
from loaders.wordnet.inventory import inventory


@dataclass(frozen=True)
class SeedRegression:
    """Kernel ridge regression from a sense's vector to the tails that the shipped seeds give it."""

    seeded: Indices  # The senses that have shipped seeds, of any relation.
    kernel: Floats  # (things, seeded)
    inverse: Floats  # (seeded, seeded): of their kernel plus the ridge.
    things: Indices  # The senses that it answers for: the physical things and the seeded ones.

    @classmethod
    def of(cls, nouns: Nouns, seeded: Indices) -> Self:
        things = np.union1d(np.flatnonzero(nouns.things), seeded)
        kernel = nouns.vectors[things] @ nouns.vectors[seeded].T
        kernel -= 1  # In place, as it is hundreds of megabytes.
        kernel *= parameters.KERNEL_SHARPNESS
        np.exp(kernel, out=kernel)
        among_seeded = kernel[things.searchsorted(seeded)] + parameters.KERNEL_RIDGE * np.eye(len(seeded))
        return cls(seeded, kernel, np.linalg.inv(among_seeded).astype(np.float32), things)

    @cached_property
    def nearest(self) -> Floats:
        """The kernel of each thing with its closest seeded sense."""
        return np.asarray(self.kernel.max(axis=1, initial=0))

    def predict(self, seeds: Matrix) -> Floats:
        """Return (things, tails): about the chance of a seed, given (senses, tails) with 1 for each seed.

        A seeded sense gets what the regression would say without it, which has a closed form.
        """
        known = seeds[self.seeded].toarray()
        coefficients = self.inverse @ known
        predicted: Floats = self.kernel @ coefficients
        predicted[self.things.searchsorted(self.seeded)] = known - coefficients / self.inverse.diagonal()[:, None]
        return predicted


def inferred_pairs(nouns: Nouns, predicted: Matrix, stated: Matrix) -> pl.DataFrame:
    """Return the `sense` and the `tail` of the facts that are worth judging for each physical thing.

    Both matrices are (senses, tails): the `SeedRegression`'s chances, and the strength of all that is stated.
    """
    sure = Matrix(stated.multiply(stated >= parameters.SURE_STATEMENT))
    things = np.flatnonzero(nouns.things)
    of_others = (nouns.neighbours[things] + unit(nouns.ancestors[things], "l1")) @ sure / 2
    suggested = Matrix(predicted[things] + of_others)
    best = strongest(Matrix(suggested.multiply(suggested >= parameters.LEAST_INFERRED)), parameters.INFERRED_TAILS)
    row, tail = best.nonzero()
    return pl.DataFrame({"sense": things[row], "tail": tail}).cast(pl.Int64)


def nearest_with_tail(nouns: Nouns, inferred: pl.DataFrame, stated: pl.DataFrame) -> pl.DataFrame:
    """Return each inferred `relation`, `sense` and `tail` with `neighbours`: the closest senses it is stated of."""
    same = ["relation", "tail"]
    stated = stated.group_by(same).agg(others=pl.col("sense").unique().sort())
    groups = inferred.group_by(same).agg("sense").join(stated, same).sort(same)
    names, nearest = inventory("n").synsets["name"].to_numpy(), []
    for senses, others in groups.select("sense", "others").iter_rows():
        closest = _largest(nouns.vectors[senses] @ nouns.vectors[others].T, min(parameters.EXAMPLES, len(others)))
        nearest += names[others][closest].tolist()
    return groups.drop("others").explode("sense").with_columns(neighbours=pl.Series(nearest, dtype=pl.List(pl.String)))


def _largest(values: Floats, count: int) -> Indices:
    """Return the columns of each row's few largest values, in order, as (rows, count). It overwrites those values."""
    columns = []
    for _ in range(count):
        columns.append(values.argmax(axis=1))
        values[np.arange(len(values)), columns[-1]] = -np.inf
    return np.column_stack(columns)
