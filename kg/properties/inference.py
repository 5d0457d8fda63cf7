"""What a noun's neighbours say of it. Nobody writes that a kumquat is round, but they do of oranges and plums.

This is the assertion graph in factored form. Its weights are products of a noun and an adjective similarity, so
evidence can first be pooled among similar adjectives, and then propagated over the nouns, an adjective a label.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kg.mad import Parameters, mad
from kg.properties.attestation import Attestation
from loaders.matrices import Matrix, mapped, reduced, unit
from loaders.vectors import Vectors

NEIGHBOURS = 50
WITNESSES = 16_000  # the most-described senses, among which the neighbours are sought
PROPAGATION = Parameters(mu2=0.5, tolerance=2e-3)
LABELS_AT_ONCE = 32


@dataclass(frozen=True)
class NounGraph:
    evidence: Attestation
    gloss_vectors: Vectors

    @cached_property
    def total(self) -> NDArray[np.float32]:
        """Each sense's mentions with any adjective."""
        return np.asarray(self.evidence.mentions.sum(axis=1))

    @cached_property
    def confidence(self) -> NDArray[np.float32]:
        """How far a sense's own mentions can be trusted to describe it."""
        return np.asarray(self.total / (self.total + 20))

    @cached_property
    def well_described(self) -> NDArray[np.bool_]:
        chosen = np.zeros(len(self.total), np.bool_)
        chosen[np.argsort(-self.total, kind="stable")[: min(WITNESSES, len(chosen) // 4)]] = True
        return chosen

    @cached_property
    def nearby(self) -> Matrix:
        """The mean over a sense's neighbours by gloss and taxonomy."""
        return Matrix(unit(self.evidence.graphs.noun_graph, "l1"))

    @cached_property
    def meaning(self) -> Vectors:
        return np.asarray(unit(self.gloss_vectors + unit(self.nearby @ self.gloss_vectors)))

    @cached_property
    def witnesses(self) -> Matrix:
        """Senses x senses: the mean over the well-described senses that are nearest in meaning and in use."""
        said, size = self.evidence.mentions, len(self.total)
        rarity = sparse.diags_array((said.sum(axis=0) + 1) ** -0.35)
        usage = (
            unit(reduced(unit(mapped(said, np.sqrt) @ rarity), 96))
            * np.sqrt(self.total / (self.total + 5))[:, None]
        )
        vectors = np.hstack([self.meaning, usage], dtype=np.float32)
        best = np.flatnonzero(self.well_described)
        targets, k, found, weights = vectors[best].T, min(NEIGHBOURS, len(best) - 1), [], []
        for rows in np.array_split(np.arange(size), size // 500 + 1):
            similarity = vectors[rows] @ targets
            similarity[rows[:, None] == best] = 0
            top = np.argpartition(similarity, -k, axis=1)[:, -k:]
            found.append(best[top])
            weights.append(
                np.take_along_axis(similarity, top, axis=1).clip(0) ** 4 * self.confidence[best[top]]
            )
        arrays = np.concatenate(weights).ravel(), np.concatenate(found).ravel(), np.arange(size + 1) * k
        return Matrix(unit(Matrix(arrays, (size, size)), "l1"))

    def propagated(self, values: Matrix, trust: NDArray[np.float32]) -> NDArray[np.float32]:
        """The mean of each column around each sense, by MAD. A sense with more `trust` counts for more."""
        found = np.zeros(values.shape, np.float32)
        for start in range(0, values.shape[1], LABELS_AT_ONCE):
            labels = slice(start, start + LABELS_AT_ONCE)
            seeds = np.column_stack([values[:, labels].toarray(), np.ones(len(trust))]) * trust[:, None]
            scale = np.maximum(seeds.mean(axis=0), 1e-9) * 10  # so that one tolerance suits every label
            scores = (
                self.nearby @ mad(self.evidence.graphs.noun_graph, seeds / scale, PROPAGATION).scores * scale
            )
            found[:, labels] = scores[:, :-1] / (scores[:, -1:] + 1e-9)
        return found
