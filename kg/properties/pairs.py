"""Pairs of senses in one relation, and the evidence on them as matrices of nouns x the relation's range."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from kg.properties.attestation import Attestation
from kg.properties.kinship import Kinship
from kg.properties.senses import physical
from loaders.support.matrices import Floats, Indices, Matrix, cells, products


@dataclass(frozen=True)
class Pairs:
    evidence: Attestation
    kin: Kinship
    members: Indices  # the range
    noun: Indices
    adjective: Indices

    @cached_property
    def column(self) -> Indices:
        return self.members.searchsorted(self.adjective)

    def at(self, values: Matrix) -> Floats:
        """Each pair's cell of a matrix of nouns x members."""
        return cells(values, self.noun, self.column)

    def around(self, graph: Matrix, values: Matrix) -> Floats:
        """The same, summed over the noun's neighbours in `graph`."""
        return products(graph, values, self.noun, self.column)

    def projected(self, vectors: Floats, axes: Floats) -> Floats:
        """Where the noun's vector lies on the member's axis, in standard deviations among physical things."""
        sample = vectors[np.flatnonzero(physical())[::11]] @ axes
        centred = products(vectors, axes, self.noun, self.column) - sample.mean(axis=0)[self.column]
        return np.asarray(centred / (sample.std(axis=0)[self.column] + 1e-6))

    @cached_property
    def own(self) -> Matrix:
        return self.evidence.mentions[:, self.members]

    @cached_property
    def concreteness(self) -> Floats:
        """The share of each member's mentions that describe something physical."""
        return np.asarray((physical() @ self.own + 1) / (self.own.sum(axis=0) + 2))

    @cached_property
    def pooled(self) -> Matrix:
        """Mentions of a member or its synonyms."""
        return self.evidence.mentions @ self.kin.synonyms[:, self.members]

    @cached_property
    def opposed(self) -> Matrix:
        return self.evidence.mentions @ self.kin.antonyms[:, self.members]

    @cached_property
    def glossed(self) -> Matrix:
        """A member or its synonyms in the noun's gloss."""
        return self.evidence.in_gloss @ self.kin.synonyms[:, self.members]

    @cached_property
    def glossed_opposite(self) -> Matrix:
        return self.evidence.in_gloss @ self.kin.antonyms[:, self.members]

    @cached_property
    def related(self) -> Floats:
        """Each noun's mentions with any value of the relation."""
        return np.asarray(self.own.sum(axis=1))

    @cached_property
    def clear(self) -> Matrix:
        """From 0 to 1: in the noun's gloss, or said well above twice as often as chance."""
        said, total = self.own.tocoo(), self.evidence.total
        expected = total[said.row] * (self.own.sum(axis=0) / total.sum())[said.col]
        beyond = Matrix(((said.data - 2 * expected).clip(0) / (said.data + 1.5), said.coords), said.shape)
        return Matrix((beyond + self.evidence.in_gloss[:, self.members]).minimum(1))
