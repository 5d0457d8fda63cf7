"""Text as arrays of token ids, with no Python loop over tokens."""

import codecs
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, cached_property
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from loaders.corpus.english import Kind
from loaders.corpus.lookup import Ids, Positions, pair_keys, word_keys
from loaders.corpus.vocabulary import Vocabulary

Mask = NDArray[np.bool_]

MARGIN = 32  # boundary tokens at both ends, so that a pattern can look around without a bounds check


@dataclass(frozen=True)
class Tokens:
    """A run of tokens in which a multiword form, such as `hot dog`, is one token.

    Running text counts once. In a table of n-grams each token carries its row's `count` and `view`: rows of
    different views (2-grams and 3-grams, tagged and untagged) list the same occurrences again.
    """

    vocabulary: Vocabulary
    text: str
    ids: Ids
    capital: Mask
    start: Positions  # in `text`
    count: NDArray[np.int64] | None = None
    view: NDArray[np.uint8] | None = None
    barred: Ids | None = None  # the Kind bits that a tag rules out

    @cached_property
    def kinds(self) -> Ids:
        kinds = self.vocabulary.columns["kind"].take(self.ids)
        return kinds if self.barred is None else kinds & ~self.barred

    def has(self, at: Positions, kind: Kind) -> Mask:
        """Whether the tokens at these positions may be of one of these kinds."""
        found: Mask = self.kinds.take(at) & np.uint32(kind) != 0
        return found

    def where(self, kind: Kind) -> Positions:
        return np.flatnonzero(self.kinds & np.uint32(kind) != 0)

    def is_word(self, at: Positions, *forms: str) -> Mask:
        ids = self.ids.take(at)
        found: Mask = np.logical_or.reduce([ids == self.vocabulary.id(form) for form in forms])
        return found

    def skip(self, at: Positions, kind: Kind, most: int = 1, step: int = 1) -> Positions:
        """Move each position past up to `most` tokens of this kind."""
        for _ in range(most):
            at = at + step * self.has(at, kind)
        return at

    def lemma(self, at: Positions, part: str) -> Ids:
        """The id of each token's lemma as a "noun", "adjective" or "verb"."""
        return self.vocabulary.columns[part].take(self.ids.take(at))

    def is_name(self, at: Positions) -> Mask:
        """Whether a token is capitalised for another reason than that it opens a sentence."""
        before = self.skip(at - 1, Kind.PUNCTUATION, step=-1)
        return self.capital.take(at) & ~self.has(before, Kind.END | Kind.EDGE)

    @cached_property
    def boundaries(self) -> Positions:
        return self.where(Kind.END | Kind.EDGE)

    def sentence(self, at: Positions) -> tuple[Positions, Positions]:
        """The first token of each position's sentence, and the boundary that ends it."""
        following = self.boundaries.searchsorted(at)
        return self.boundaries[following - 1] + 1, self.boundaries[following]

    def sentence_hash(self, at: Positions) -> Ids:
        """A number that is equal for repeats of a sentence."""
        scrambled = self.ids * np.uint32(0x9E3779B1)
        sums = np.add.reduceat(
            scrambled ^ (scrambled >> np.uint32(15)), self.boundaries[:-1] + 1, dtype=np.uint32
        )
        hashes: Ids = sums[self.boundaries.searchsorted(at) - 1] * np.uint32(0x85EBCA6B)
        return hashes

    def views(self, at: Positions) -> NDArray[np.uint16]:
        """For matches that begin at these positions: 0 in running text, else the n-gram's view and the offset.

        One occurrence shows in each view, at each offset. So add counts within a view, and take the largest view.
        """
        if self.view is None:
            return np.zeros(len(at), np.uint16)
        edges = self.where(Kind.EDGE)
        offset = at - edges[edges.searchsorted(at) - 1]
        views: NDArray[np.uint16] = (self.view[at].astype(np.uint16) << 8 | np.minimum(offset, 255)).astype(
            np.uint16
        )
        return views

    def counts(self, at: Positions) -> NDArray[np.int64]:
        return np.ones(len(at), np.int64) if self.count is None else self.count[at]

    def snippets(self, first: Positions, last: Positions, context: int = 5) -> pl.Series:
        """The text from `first` to `last`, with a few tokens on each side that are in the same sentence."""
        opening, closing = self.sentence(first)
        begins = self.start[np.maximum(opening, first - context)]
        ends = self.start[np.maximum(np.minimum(closing, last + context + 1), last + 1)]
        ends = np.minimum(ends, begins + 300)
        snippets = [self.text[begin:end] for begin, end in zip(begins.tolist(), ends.tolist(), strict=True)]
        return (
            pl.Series(snippets, dtype=pl.String).str.replace_all(r"\s\s+|[\x00-\x1f]", " ").str.strip_chars()
        )

    def without(self, dropped: Positions) -> Self:
        if not len(dropped):
            return self
        kept = np.ones(len(self.ids), np.bool_)
        kept[dropped] = False
        arrays = {
            name: value[kept] for name, value in vars(self).items() if name in _ARRAYS and value is not None
        }
        return replace(self, **arrays)

    def compounded(self) -> Self:
        """Join the longest multiword forms, from the left. The joined token takes its last word's case and tag."""
        kinds, joined = self.vocabulary.columns["kind"], self.vocabulary.joined
        first = np.flatnonzero(kinds.take(self.ids) & np.uint32(Kind.PREFIX) != 0)
        forms = joined(pair_keys(self.ids[first], self.ids[first + 1]))
        first, forms = first[forms != 0], forms[forms != 0]
        length, whole = np.zeros(len(first), np.intp), np.zeros(len(first), np.uint32)
        growing, size = np.arange(len(first)), 2
        while len(growing):
            complete = self.vocabulary.columns["whole"][forms] != 0
            length[growing[complete]], whole[growing[complete]] = size, forms[complete]
            forms = joined(pair_keys(forms, self.ids[first[growing] + size]))
            growing, forms, size = growing[forms != 0], forms[forms != 0], size + 1
        first, last, whole = first[length > 0], (first + length - 1)[length > 0], whole[length > 0]
        free = first > np.maximum.accumulate(np.r_[-1, last])[:-1]
        first, last, whole = first[free], last[free], whole[free]
        ids, start = self.ids.copy(), self.start.copy()
        ids[last], start[last] = whole, start[first]
        inner = np.repeat(last - np.cumsum(last - first), last - first) + np.arange((last - first).sum())
        return replace(self, ids=ids, start=start).without(inner)


_ARRAYS = {"ids", "capital", "start", "count", "view", "barred"}
_SIGNS = {"‘": "'", "’": "'", "ʼ": "'", "‐": "-", "‑": "-", "…": ".", "\u2028": "\n", "\u2029": "\n"}  # noqa: RUF001


@cache
def _fold(run: str) -> str:
    """One ASCII character for each character: its plain letter, or a stand-in of the same class."""

    def plain(character: str) -> str:
        base = unicodedata.normalize("NFKD", character)[0]
        stand_in = "0" if character.isalnum() else '"' if character.isprintable() else " "
        return _SIGNS.get(character, base if base.isascii() else stand_in)

    return "".join(map(plain, run))


def _folding(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return _fold(error.object[error.start : error.end]), error.end


codecs.register_error("kg.fold", _folding)


def fold(text: str) -> bytes:
    """ASCII with the same length: `café` reads as `cafe`, and curly quotes as straight ones."""
    return text.encode("ascii", "kg.fold")


def tokenize(text: str, vocabulary: Vocabulary) -> Tokens:
    """Split running text. A token is a word, with any inner apostrophes, or one other visible character."""
    text = "\n" * MARGIN + unicodedata.normalize("NFC", text) + "\n" * MARGIN
    raw = fold(text)
    data = np.frombuffer(raw, np.uint8)
    word = ((data | 32) - ord("a") < 26) | (data - ord("0") < 10)
    quotes = np.flatnonzero(data == ord("'"))
    word[quotes] = word[quotes - 1] & word[quotes + 1]
    visible, apart = (data > ord(" ")) | (data == ord("\n")), ~(word[1:] & word[:-1])
    start = np.flatnonzero(visible & np.r_[True, apart])
    end = np.flatnonzero(visible & np.r_[apart, True]) + 1
    tokens = spanned(text, raw, start, end, vocabulary)
    return tokens.without(_wraps(tokens)).compounded()


def spanned(text: str, raw: bytes, start: Positions, end: Positions, vocabulary: Vocabulary) -> Tokens:
    """The tokens at these spans of `raw`, which is the folded `text`."""
    data = np.frombuffer(raw + bytes(8), np.uint8)
    upper = data - ord("A") < 26
    ids = vocabulary.spelled(word_keys((data | upper.view(np.uint8) * 32).tobytes(), start, end))
    return Tokens(vocabulary, text, ids, upper.take(start) & ~upper[1:].take(start), start)


def _wraps(tokens: Tokens) -> Positions:
    """The line breaks that only wrap a sentence: it goes on in the next line, and ends with punctuation."""
    ends = tokens.boundaries
    breaks = tokens.is_word(ends, "\n")
    at = ends[MARGIN:-MARGIN]
    unfinished = tokens.has(at - 1, Kind.FUNCTION)
    goes_on = ~tokens.has(at + 1, Kind.END | Kind.HYPHEN) & (unfinished | ~tokens.capital[at + 1])
    maybe = np.pad(goes_on & ~tokens.has(at - 1, Kind.END), MARGIN) & breaks
    sure = np.flatnonzero(~maybe)
    closing = sure[sure.searchsorted(np.flatnonzero(maybe))]
    wraps: Positions = ends[maybe][~breaks[closing] & (ends[closing] - ends[maybe] < 200)]
    return wraps
