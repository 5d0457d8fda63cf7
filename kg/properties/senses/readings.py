"""A reading is one pair of senses for a pair of words: `hot` as spicy, with `chili` as the pepper."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from loaders.support.matrices import Floats, Indices
from loaders.wordnet.inventory import inventory


@dataclass(frozen=True)
class Readings:
    """Every reading of some pairs of words, as parallel arrays: by pair, then by noun, then by adjective."""

    pair: Indices
    links: dict[str, Indices]  # for "n" and for "a", rows of the inventory's `links`

    @classmethod
    def of(cls, nouns: Indices, adjectives: Indices) -> Self:
        """Return the readings of the pairs of these words."""
        pair, noun = links_of("n", nouns)
        row, adjective = links_of("a", adjectives[pair])
        return cls(pair[row], {"n": noun[row], "a": adjective})

    def senses(self, pos: str) -> Indices:
        """Return the noun's or the adjective's sense in each reading."""
        return inventory(pos).links["sense"].to_numpy()[self.links[pos]]

    def shares(self, fit: Floats) -> Floats:
        """Return the softmax of `fit` within each pair."""
        starts = np.flatnonzero(np.diff(self.pair, prepend=-1))
        odds = np.exp(fit - np.maximum.reduceat(fit, starts)[self.pair])
        return np.asarray(odds / np.add.reduceat(odds, starts)[self.pair])


def links_of(pos: str, words: Indices) -> tuple[Indices, Indices]:
    """Return for each sense of each of these words the word's place in `words`, and the row in `links`."""
    starts = inventory(pos).prior.indptr.astype(np.int64)
    sizes = starts[words + 1] - starts[words]
    place = np.repeat(np.arange(len(words)), sizes)
    return place, np.arange(len(place)) + (starts[words] - sizes.cumsum() + sizes)[place]
