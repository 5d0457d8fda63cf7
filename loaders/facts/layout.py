"""How concepts, patterns, candidates and columns are packed into integers. No other file knows their bits.

A harvest handles hundreds of millions of each, so they travel as arrays of integers and not as objects.

    concept    the vocabulary id of its last word, and above that the id of a phrase's first word
    pattern    two integers, `words` and `shape`: see `Patterns`
    candidate  twice the number of its pair of concepts, plus 1 if the higher concept is the head
    column     four times the number of its pattern, plus 2 in n-grams, plus 1 if the tail comes first
"""

from dataclasses import dataclass
from typing import Any, Self, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray

from loaders.corpus.lookup import Keys, Positions
from loaders.corpus.parallel import ParallelArrays
from loaders.corpus.tokens import Mask

CONTEXT = 3  # The words of a 5-gram beside its two slots.
GAP = 4  # The words between a stem's slots: one more, for `X is a kind of Y`.
COLUMNS_A_PATTERN = 4

_WORD_BITS = 20
_WORDS = 1 << _WORD_BITS
_A_WORD = np.uint64(_WORD_BITS)  # As a shift of arrays.
_FIELD = 15
_LEFT, _RIGHT, _BEFORE, _BETWEEN, _AFTER = range(0, _WORD_BITS, 4)  # Where `shape` keeps each field of four bits.

Concepts = TypeVar("Concepts", Keys, pl.Series, pl.Expr)
Values = TypeVar("Values", bound=NDArray[Any])


def phrase(first: Concepts, last: Concepts) -> Concepts:
    """Return the concepts of two words each. A `first` word of 0 gives the concept of `last` alone."""
    return first * _WORDS + last


def first_word(concepts: Concepts) -> Concepts:
    """Return the id of each phrase's first word, or 0 for a concept of one word."""
    return concepts // _WORDS


def last_word(concepts: Concepts) -> Concepts:
    """Return the id of each concept's last or only word."""
    return concepts % _WORDS


def hashed(first: Keys, second: Keys) -> Keys:
    """Return one key for two numbers. The multipliers are large odd numbers that mix the bits."""
    key = first * np.uint64(0x9E3779B97F4A7C15)
    return (key ^ key >> 32) * np.uint64(0xC2B2AE3D27D4EB4F) + second + np.uint64(1)


def pair_hash(x: Keys, y: Keys) -> Keys:
    """Return a key for each pair of concepts that is the same in both orders."""
    return hashed(hashed(np.minimum(x, y), np.maximum(x, y)), x ^ y)


@dataclass(frozen=True)
class Patterns(ParallelArrays):
    """Patterns, each of two tagged slots, the words between them, and any words before and after.

    `words` holds the ids of the first three words. `shape` holds the tags, the three lengths and a fourth id.
    """

    words: Keys
    shape: Keys

    @classmethod
    def read(cls, table: pl.DataFrame) -> Self:
        return cls(table["words"].to_numpy(), table["shape"].to_numpy())

    def table(self) -> pl.DataFrame:
        return pl.DataFrame({"words": self.words, "shape": self.shape})

    @classmethod
    def of_stems(cls, left_tag: Positions, right_tag: Positions, length: Positions, between: list[Keys]) -> Self:
        """Return the stems with so many words between their slots. `between` has GAP arrays of ids, or of 0."""
        first, second, third, fourth = between
        fields = (left_tag << _LEFT | right_tag << _RIGHT | length << _BETWEEN).astype(np.uint64)
        return cls(first | (second | third << _A_WORD) << _A_WORD, fields | fourth << _A_WORD)

    def with_prefix(self, word: Keys) -> Self:
        """Return the patterns with one more word at the start."""
        return type(self)(self.words << _A_WORD | word, self.shape + (1 << _BEFORE))

    def with_suffix(self, word: Keys, length: Positions) -> Self:
        """Return the patterns, which have `length` words so far, with one more at the end."""
        return type(self)(self.words | word << (_WORD_BITS * length).astype(np.uint64), self.shape + (1 << _AFTER))

    def stems(self) -> Self:
        """Return the patterns without their prefixes and suffixes."""
        between = (np.uint64(1) << _WORD_BITS * np.minimum(self.between, CONTEXT)) - np.uint64(1)
        affixes = np.uint64(_FIELD << _BEFORE | _FIELD << _AFTER)
        return type(self)(self.words >> _WORD_BITS * self.before & between, self.shape & ~affixes)

    def keys(self) -> Keys:
        return hashed(self.words, self.shape)

    def ids(self) -> Keys:
        """Return the ids of each pattern's words in order, padded with 0, as (patterns, GAP)."""
        packed = [last_word(self.words >> np.uint64(_WORD_BITS * place)) for place in range(CONTEXT)]
        return np.stack([*packed, self.shape >> _WORD_BITS], axis=1)

    def _field(self, place: int) -> Keys:
        return self.shape >> np.uint64(place) & np.uint64(_FIELD)

    @property
    def left_tag(self) -> Keys:
        return self._field(_LEFT)

    @property
    def right_tag(self) -> Keys:
        return self._field(_RIGHT)

    @property
    def before(self) -> Keys:
        """The number of words before the first slot."""
        return self._field(_BEFORE)

    @property
    def between(self) -> Keys:
        """The number of words between the slots."""
        return self._field(_BETWEEN)

    @property
    def after(self) -> Keys:
        """The number of words after the second slot."""
        return self._field(_AFTER)


def candidate_of(pair: Positions, higher_is_head: Mask) -> Positions:
    return 2 * pair + higher_is_head


def pair_of(candidates: Positions) -> Positions:
    return candidates >> 1


def converse(numbers: Positions) -> Positions:
    """Return these candidates, or these columns, with head and tail exchanged."""
    return numbers ^ 1


def of_converses(values: Values) -> Values:
    """For one value a column, or one a candidate, return the value of each one's `converse`."""
    exchanged: Values = values.reshape(-1, 2)[:, ::-1].reshape(values.shape)  # type: ignore[assignment]
    return exchanged


def interleaved(of_lower: NDArray[Any], of_higher: NDArray[Any]) -> NDArray[Any]:
    """Return one value a candidate, from each pair's values with its lower and its higher concept as the head."""
    return np.stack([of_lower, of_higher], axis=1).ravel()


def column_of(pattern: Positions, in_ngrams: Mask | bool, swapped: Mask | bool) -> Positions:
    return pattern * COLUMNS_A_PATTERN + in_ngrams * 2 + swapped


def pattern_of(columns: Positions) -> Positions:
    return columns // COLUMNS_A_PATTERN


def in_ngrams(columns: Positions) -> Mask:
    found: Mask = columns & 2 != 0
    return found


def is_swapped(columns: Positions) -> Mask:
    """Return whether the tail comes before the head in each column's matches."""
    found: Mask = columns & 1 != 0
    return found


def seen_from(candidates: Positions, columns: Positions) -> Positions:
    """Return the columns of pairs, in which the lower concept is the head, as those of these candidates."""
    return columns ^ (candidates & 1)
