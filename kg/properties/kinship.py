"""How adjective senses bear on each other: evidence for `scarlet` counts for `red`, and `hot` against `cold`."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from loaders.meaning.vectors import Vectors
from loaders.support.matrices import Indices, Matrix, symmetric, unit
from loaders.wordnet.inventory import Inventory


@dataclass(frozen=True)
class Kinship:
    """Each matrix is senses x senses: what a mention of the row says of the column."""

    adjectives: Inventory

    @cached_property
    def itself(self) -> Matrix:
        return Matrix(sparse.eye_array(len(self.adjectives.senses), dtype=np.float32))

    @cached_property
    def synonyms(self) -> Matrix:
        return self.itself + 0.5 * self.adjectives.pointers("SIMILAR_TO")

    @cached_property
    def heads(self) -> Matrix:
        """From a satellite to the head of its cluster."""
        satellite = self.adjectives.synsets["satellite"].to_numpy().astype(np.float32)
        return Matrix(sparse.diags_array(satellite) @ self.adjectives.pointers("SIMILAR_TO"))

    @cached_property
    def antonyms(self) -> Matrix:
        return Matrix(self.synonyms @ symmetric(self.adjectives.pointers("ANTONYM")) @ (self.itself + self.heads).T)

    def axes(self, vectors: Vectors, members: Indices) -> Vectors:
        """For each member of a range, the direction from its antonyms, or else the range's centre, to itself."""
        own, other = (unit(Matrix(kin[:, members].T) @ vectors) for kin in (self.synonyms, self.antonyms))
        centre = unit(vectors[members].mean(axis=0, keepdims=True))
        return np.asarray(own - 0.8 * np.where(other.any(axis=1, keepdims=True), other, centre))
