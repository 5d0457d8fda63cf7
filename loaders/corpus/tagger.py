"""A part-of-speech tagger that runs on arrays: one hidden layer over a window of word vectors.

It follows the window network of Collobert et al. 2011, "Natural Language Processing (Almost) from Scratch".
`benchmarks/tagger` trains it on spaCy's parses. All weights are small whole numbers, so that sums are exact in any
order, and a sentence gets the same tags on any machine and in any piece of a corpus.
"""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from loaders.corpus.english import Kind, Tag
from loaders.corpus.lookup import Ids, Positions
from loaders.corpus.tokens import BARRED, Tokens
from loaders.corpus.vocabulary import Vocabulary

REACH = 3  # tokens that the tagger sees on each side; set by hand, as each one more slows the scan
SUFFIX = 3  # letters
WEIGHTS = files("loaders.corpus") / "tagger.npz"
TAGS = np.array(list(Tag), np.uint16)  # in the order of the network's outputs
_BATCH = 2048  # tokens at a time, so that their windows stay in the processor's cache
_NOUNS = Tag.NOUN | Tag.MODIFIER | Tag.OWNER | Tag.NAME
_ADJECTIVES = Tag.ATTRIBUTIVE | Tag.INNER | Tag.PREDICATIVE
_ALLOWED = {  # the tags left to choose from where the corpus has tags of its own
    BARRED["NOUN"]: _NOUNS,
    BARRED["ADJ"]: _ADJECTIVES,
    BARRED["VERB"]: Tag.VERB | Tag.PARTICIPLE,
    BARRED["OTHER"]: Tag.NAME | Tag.NUMBER | Tag.ADVERB | Tag.OTHER,
}


@dataclass(frozen=True, eq=False)
class Network:
    """The weights. A token's vector is the sum of the `vectors` of its features, of which row 0 is for none."""

    words: NDArray[np.bytes_]  # the features that have a vector, in the order of their rows after the first two
    suffixes: NDArray[np.bytes_]
    profiles: NDArray[np.uint32]
    endings: NDArray[np.uint16]
    vectors: NDArray[np.int8]  # (features, width)
    hidden: NDArray[np.float32]  # (window * width, units)
    hidden_bias: NDArray[np.float32]  # (units,)
    output: NDArray[np.float32]  # (units, tags)
    output_bias: NDArray[np.float32]  # (tags,)

    CAPITAL = 1  # the row of a capital's vector

    @classmethod
    @cache
    def shipped(cls) -> Self:
        with WEIGHTS.open("rb") as file:
            return cls(**np.load(file))

    def rows(self, vocabulary: Vocabulary) -> tuple[Positions, Positions]:
        """The rows of `vectors`: (forms, 3) for each form's word, suffix and profile, and one for each ending."""
        found, first = [], self.CAPITAL + 1
        features = [*form_features(vocabulary), pl.Series(np.arange(2**16, dtype=np.uint16))]
        listed = [pl.Series(self.words), pl.Series(self.suffixes), pl.Series(self.profiles), pl.Series(self.endings)]
        for values, known in zip(features, listed, strict=True):
            rows = pl.int_range(first, first + len(known), eager=True)
            found.append(values.replace_strict(known.cast(values.dtype), rows, default=0).to_numpy())
            first += len(known)
        return np.column_stack(found[:-1]), found[-1]

    def scores(self, windows: NDArray[np.int8]) -> NDArray[np.float32]:
        """The score of each tag, (tags, tokens), from the vectors around a batch of tokens, (tokens, window, width).

        As max(x + bias, 0) = max(x, -bias) + bias, the hidden bias is added with the output's, which saves a pass.
        """
        units = windows.reshape(len(windows), -1).astype(np.float32) @ self.hidden
        np.maximum(units, self._floors[: len(units)], out=units)
        scores: NDArray[np.float32] = self.output.T @ units.T
        scores += (self.hidden_bias @ self.output + self.output_bias)[:, None]
        return scores

    @cached_property
    def _floors(self) -> NDArray[np.float32]:
        """The negated hidden bias for a whole batch, since numpy is slow to repeat a short row."""
        return np.tile(-self.hidden_bias, (_BATCH, 1))


def form_features(vocabulary: Vocabulary) -> list[pl.Series]:
    """Each form's last word, its suffix and its profile. All that end a sentence read as a full stop."""
    table, last = vocabulary.table, vocabulary.columns["last"]
    words = table["form"].gather(np.where(last != 0, last, np.arange(len(table))))
    words = words.scatter(np.flatnonzero(vocabulary.columns["kind"] & np.uint32(Kind.END)), ".")
    return [words, words.str.tail(SUFFIX), table["profile"]]


def windows(t: Tokens, at: Positions) -> Positions:
    """The positions around each of `at`, (tokens, 2 * REACH + 1). A sentence's boundary repeats beyond it."""
    every = np.arange(len(t.ids))
    step = ~t.mask(Kind.END | Kind.EDGE)
    previous, following = every - step, every + step
    found = np.empty((2 * REACH + 1, len(at)), np.intp)
    found[REACH] = at
    for distance in range(1, REACH + 1):
        previous.take(found[REACH - distance + 1], out=found[REACH - distance], mode="wrap")
        following.take(found[REACH + distance - 1], out=found[REACH + distance], mode="wrap")
    return found.T


def capitals(t: Tokens) -> Positions:
    """The tokens whose capital the tagger sees. At the start of a sentence it sees only that of an unknown word."""
    at = np.flatnonzero(t.capitalised)
    seen: Positions = at[t.is_name(at) | (t.ids[at] == 0)]
    return seen


def tagged(t: Tokens) -> Tokens:
    """The same tokens with their `tags`. A token of a closed class has none."""
    network = Network.shipped()
    forms, endings = _vectors(network, t.vocabulary)
    vectors = forms.take(t.ids, axis=0, mode="wrap")
    unknown, capital = np.flatnonzero(t.ending), capitals(t)
    vectors[unknown] += endings[t.ending[unknown]]
    vectors[capital] += network.vectors[Network.CAPITAL]

    at = np.flatnonzero(~t.mask(Kind.FUNCTION))
    around, tags = windows(t, at), np.zeros(len(t.ids), np.uint16)
    allowed = None if t.barred is None else _allowed(t.barred[at])
    for first in range(0, len(at), _BATCH):
        batch = slice(first, first + _BATCH)
        scores = network.scores(vectors.take(around[batch], axis=0, mode="wrap"))
        if allowed is not None:
            scores = np.where(TAGS[:, None] & allowed[batch], scores, -np.inf)
        tags[at[batch]] = _best(scores)
    return t.with_tags(tags)


def _allowed(barred: Ids) -> NDArray[np.uint16]:
    """The tags that the corpus's own leave each token."""
    return np.select([barred == given for given in _ALLOWED], list(_ALLOWED.values()), TAGS.sum()).astype(np.uint16)


def _best(scores: NDArray[np.float32]) -> NDArray[np.uint16]:
    """Each token's first tag with the top score, from (tags, tokens). It is several times as fast as `argmax`."""
    from_last = np.arange(len(TAGS), dtype=np.uint8)[::-1, None]
    best: NDArray[np.uint16] = TAGS[::-1].take(((scores == scores.max(axis=0)) * from_last).max(axis=0))
    return best


@lru_cache(1)
def _vectors(network: Network, vocabulary: Vocabulary) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """The vector of each form, and of each ending of an unknown token."""
    forms, endings = network.rows(vocabulary)
    return np.add.reduce(network.vectors.take(forms.T, axis=0), dtype=np.int8), network.vectors[endings]
