"""The words and senses of one part of speech, numbered: the axes of every matrix in a build."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from loaders.support.matrices import Matrix, matrix, positions, tf_idf, unit
from loaders.wordnet.database import WordNet, wordnet

# WordNet's classes of physical things other than people.
THINGS = ["noun.animal", "noun.artifact", "noun.body", "noun.food", "noun.object", "noun.plant", "noun.substance"]


@dataclass(frozen=True)
class Inventory:
    """Common nouns, or adjectives. In a graph the senses come first, then the words."""

    net: WordNet
    pos: str
    synsets: pl.DataFrame
    words: pl.Series
    links: pl.DataFrame  # each sense of each word, by word: `word` and `sense` (indices), number, tagged, prior

    @classmethod
    def of(cls, net: WordNet, pos: str) -> Self:
        synsets = net.synsets.filter(~pl.col("instance"), pos=pos)
        senses = net.senses.join(synsets, left_on="synset", right_on="id", how="semi")
        senses = senses.filter(~pl.col("proper") | (pos == "a")).sort("word", "number")
        words = senses["word"].unique(maintain_order=True)
        frequency = pl.col("tagged") + 1 / pl.col("number")
        links = senses.select(
            "number",
            "tagged",
            prior=frequency / frequency.sum().over("word"),
            word=positions(senses["word"], words),
            sense=positions(senses["synset"], synsets["id"]),
        )
        return cls(net, pos, synsets, words, links)

    @property
    def senses(self) -> pl.Series:
        return self.synsets["id"]

    @cached_property
    def nodes(self) -> pl.Series:
        """The ids of the senses and words, as the store has them."""
        return pl.concat([self.senses, self.words + f"#{self.pos}"])

    @cached_property
    def prior(self) -> Matrix:
        """Words x senses: how likely each sense is, by WordNet's tag counts and sense order."""
        cells = self.links["word"].to_numpy(), self.links["sense"].to_numpy()
        return Matrix((self.links["prior"].to_numpy().astype(np.float32), cells), (len(self.words), len(self.senses)))

    def links_of(self, word: str) -> slice:
        """The rows of `links` that belong to a word."""
        index = self.words.search_sorted(word)
        return slice(self.prior.indptr[index], self.prior.indptr[index + 1])

    def pointers(self, *types: str) -> Matrix:
        """Senses x senses: 1 for a pointer of these types."""
        links = self.net.links(*types)
        return Matrix(matrix(links["source"], self.senses, links["target"], self.senses).minimum(1))

    def ancestors(self, decay: float) -> Matrix:
        """Senses x senses: 1 for the hypernym, and `decay` times less for each of seven more levels."""
        found = generation = up = Matrix(unit(self.pointers("HYPERNYM"), "l1"))
        for _ in range(7):
            generation = decay * generation @ up
            found = found + generation
        return found

    def lineage(self, decay: float) -> Matrix:
        """Senses x senses: unit rows of each sense and its `ancestors`, in which the rarer ones weigh more."""
        return tf_idf(Matrix(self.ancestors(decay) + sparse.eye_array(len(self.senses), dtype=np.float32)))

    @cached_property
    def neighbourhood(self) -> Matrix:
        """Senses x senses: the mean over a sense's hypernyms, hyponyms, similar senses and antonyms."""
        links = self.pointers("HYPERNYM", "SIMILAR_TO", "ANTONYM")
        return Matrix(unit(links.maximum(links.T), "l1"))

    def under(self, names: list[str]) -> np.typing.NDArray[np.bool_]:
        """Which senses are, or are kinds of, these."""
        return self.senses.is_in(self.net.under(names).implode()).to_numpy()


@cache
def inventory(pos: str) -> Inventory:
    """The nouns ("n") or adjectives ("a") of the cached WordNet."""
    return Inventory.of(wordnet(), pos)
