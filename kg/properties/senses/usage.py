"""How a corpus uses words: which partners each has, and which words are common. No sense is known yet."""

import statistics
from dataclasses import dataclass
from functools import cache
from typing import Self

import numpy as np
import polars as pl

from kg.labels import shipped
from kg.properties.senses.parameters import DAMPING, SOURCE_SHARPNESS, TOPIC_SHARPNESS, TOPIC_WORDS
from kg.properties.senses.spaces import NAMES, Space, spaces
from loaders.support.matrices import Floats, Indices, Matrix, matrix, positions, unit
from loaders.wordnet.inventory import inventory

GENERAL = "general"  # the source of the labelled phrases that are of no one trade
BLOCK = 5000  # senses whose similarities are held at once


@dataclass(frozen=True)
class Usage:
    pairs: pl.DataFrame  # `noun` and `adjective` (words), and the mentions that `stated` them
    topic: pl.DataFrame  # the `pos`, `word` and `weight` of the commonest words

    @classmethod
    def of(cls, pairs: pl.DataFrame) -> Self:
        """Return the usage of a corpus, from all its pairs."""
        weight = (pl.col("stated").cast(pl.Float64) ** DAMPING).sum().round(2)
        words = [
            _commonest(pairs.group_by(word=name).agg(weight=weight)).with_columns(pos=pl.lit(pos))
            for pos, name in NAMES.items()
        ]
        return cls(pairs, pl.concat(words))

    def partners(self, pos: str) -> Matrix:
        """Return words x partner words: how strongly the corpus pairs them."""
        nouns, adjectives, pairs = inventory("n").words, inventory("a").words, self.pairs
        found = matrix(pairs["noun"], nouns, pairs["adjective"], adjectives, pairs["stated"].log1p())
        return found if pos == "n" else Matrix(found.T)

    def topicality(self, space: Space, links: Indices) -> Floats:
        """Return for each link the log of how much commoner the words near its sense are here than in general.

        Dresses, shirts and sweaters make a `top` a garment (after McCarthy et al. 2004). The word itself is left out.
        """
        side, topic = space.side, self.topic.filter(pos=space.side.pos)
        tags = side.links.group_by(side.words.gather(side.links["word"])).agg(weight=pl.sum("tagged") ** DAMPING)
        return np.asarray(np.log(_density(space, links, topic) / _density(space, links, _commonest(tags))))

    def likeness(self, other: "Usage", space: Space) -> float:
        """Return 1 if two corpora speak of the same things, or in the same adjectives, and near 0 if they do not."""
        means = []
        for usage in (self, other):
            places, shares = _shares(space, usage.topic.filter(pos=space.side.pos))
            means.append(shares @ space.words[places])
        one, another = unit(np.array(means))
        return float(np.exp(SOURCE_SHARPNESS * (one @ another - 1)))

    def generality(self, encoder: bool) -> float:
        """Return the `likeness` to general English, as the geometric mean over nouns and adjectives."""
        return statistics.geometric_mean(self.likeness(sources()[GENERAL], each) for each in spaces(encoder).values())


@cache
def sources() -> dict[str, Usage]:
    """Return the usage of each kind of text that the labelled phrases were drawn from, as far as they show it."""
    phrases = shipped("phrases").with_columns(stated=1)
    return {source: Usage.of(rows) for (source,), rows in phrases.group_by("source", maintain_order=True)}


def _commonest(words: pl.DataFrame) -> pl.DataFrame:
    return words.filter(pl.col("weight") > 0).sort(-pl.col("weight"), "word").head(TOPIC_WORDS)


def _shares(space: Space, words: pl.DataFrame) -> tuple[Indices, Floats]:
    """Return the places of those of the words that WordNet has, and their shares of the `weight`."""
    places = positions(words["word"], space.side.words)
    shares = (words["weight"] / words["weight"].sum()).cast(pl.Float32).to_numpy()
    return places[places >= 0], shares[places >= 0]


def _density(space: Space, links: Indices, words: pl.DataFrame) -> Floats:
    """Return for each link the share of these words' `weight` that lies near its sense, but for its own word's."""
    places, shares = _shares(space, words)
    centres, found = unit(space.words[places]).T, []
    for block in np.array_split(links, len(links) // BLOCK + 1):
        word, sense = (space.side.links[name].to_numpy()[block] for name in ("word", "sense"))
        nearness = np.exp(TOPIC_SHARPNESS * (space.senses[sense] @ centres - 1))
        found.append(nearness * (word[:, None] != places) @ shares)
    # As if every sense were at a right angle to one more word, of the weight of them all.
    return np.asarray(np.concatenate(found) + np.exp(-TOPIC_SHARPNESS), np.float32)
