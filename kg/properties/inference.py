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
from kg.properties.senses import physical, things
from loaders.meaning.vectors import Vectors
from loaders.support.matrices import Floats, Matrix, closest, mapped, reduced, unit

NEIGHBOURS = 50
WITNESSES = 16_000  # the most-described senses, among which the neighbours are sought
PROPAGATION = Parameters(mu2=0.5, tolerance=2e-3)
LABELS_AT_ONCE = 32


@dataclass(frozen=True)
class NounGraph:
    """Each matrix is noun senses x noun senses: the weight with which a row listens to a column."""

    evidence: Attestation
    gloss_vectors: Vectors

    @cached_property
    def confidence(self) -> Floats:
        """How far a sense's own mentions can be trusted to describe it."""
        return self.evidence.total / (self.evidence.total + np.float32(20))

    @cached_property
    def hypernyms(self) -> Matrix:
        """Up to three levels up."""
        up = unit(self.evidence.graphs.nouns.pointers("HYPERNYM"), "l1")
        return Matrix(up + 0.7 * up @ up + 0.5 * up @ up @ up)

    @cached_property
    def ancestors(self) -> Matrix:
        return self.evidence.graphs.nouns.ancestors(0.9)

    @cached_property
    def hyponyms(self) -> Matrix:
        down = self.evidence.graphs.nouns.pointers("HYPERNYM").T
        return Matrix(sparse.diags_array(1 / (down @ (self.confidence + 0.2) + 1)) @ down)

    @cached_property
    def nearby(self) -> Matrix:
        """By gloss and taxonomy."""
        return Matrix(unit(self.evidence.graphs.noun_graph, "l1"))

    @cached_property
    def meaning(self) -> Vectors:
        return np.asarray(unit(self.gloss_vectors + unit(self.nearby @ self.gloss_vectors)))

    def directions(self, values: Matrix) -> Floats:
        """For each column, the direction in `meaning` that best predicts it among things, by ridge regression."""
        return np.asarray(self._regression @ values[things()])

    @cached_property
    def _regression(self) -> Floats:
        centred = self.meaning[things()] - self.meaning[things()].mean(axis=0)
        scatter = centred.T @ centred
        scatter[np.diag_indices_from(scatter)] += scatter.diagonal().mean()
        return np.asfortranarray(np.linalg.solve(scatter, centred.T))

    @cached_property
    def nearest(self) -> tuple[NDArray[np.int32], Floats]:
        """For each sense, the well-described senses that are nearest in meaning and in use, and their weights."""
        said, total = self.evidence.mentions, self.evidence.total
        rarity = sparse.diags_array((said.sum(axis=0) + 1) ** -0.35)
        usage = unit(reduced(unit(mapped(said, np.sqrt) @ rarity), 96)) * np.sqrt(total / (total + 5))[:, None]
        vectors = np.hstack([self.meaning, usage], dtype=np.float32)
        described = np.zeros(len(total), np.bool_)
        described[np.argsort(-total, kind="stable")[: min(WITNESSES, len(total) // 4)]] = True
        kinds = physical(), ~physical()
        k = min(NEIGHBOURS, *(int((described & kind).sum()) for kind in kinds))
        found, weights = np.zeros((len(total), k), np.int32), np.zeros((len(total), k), np.float32)
        for kind in kinds:
            best, asked = np.flatnonzero(described & kind), np.flatnonzero(kind & (things() | (total > 0)))
            found[asked], similarity = closest(vectors, asked, best, k, itself=False)
            weights[asked] = similarity**4 * self.confidence[found[asked]]
        return found, weights / (weights.sum(axis=1, keepdims=True) + 1e-12)

    @cached_property
    def witnesses(self) -> Matrix:
        """Each sense's `nearest`."""
        found, weights = self.nearest
        starts = np.arange(len(found) + 1, dtype=np.int32) * found.shape[1]
        return Matrix((weights.flatten(), found.flatten(), starts), (len(found), len(found)))

    def propagated(self, values: Matrix) -> Floats:
        """The mean of each column around each sense, by MAD. Senses count by their `confidence`."""
        found = np.zeros(values.shape, np.float32)
        for start in range(0, values.shape[1], LABELS_AT_ONCE):
            labels = slice(start, start + LABELS_AT_ONCE)
            seeds = np.column_stack([values[:, labels].toarray(), np.ones(len(found))]) * self.confidence[:, None]
            scale = np.maximum(seeds.mean(axis=0), 1e-9) * 10  # so that one tolerance suits every label
            scores = self.nearby @ mad(self.evidence.graphs.noun_graph, seeds / scale, PROPAGATION).scores * scale
            found[:, labels] = scores[:, :-1] / (scores[:, -1:] + 1e-9)
        return found
