"""Pairs of nearby arguments, and the patterns that their contexts give (2011 paper, "Pattern Induction").

A pattern is two tagged slots, the words between them, and any of the words before and after that fit in a
5-gram. It travels as two numbers: `words` packs up to three ids, and `shape` the tags, the three lengths and
a fourth id. A pattern with no words before or after its slots is a stem.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from loaders.corpus.english import Kind
from loaders.corpus.lookup import Keys, Positions
from loaders.corpus.tokens import Mask, Tokens
from loaders.corpus.vocabulary import vocabulary
from loaders.facts.arguments import BOUNDARY, TAGS, WORD, WORD_BITS, Arguments, arguments, simplified

CONTEXT = 3  # words of a 5-gram beside its two slots
GAP = 4  # a stem may have one more, for `X is a kind of Y`
LEFT, RIGHT, BEFORE, BETWEEN, AFTER = range(0, 20, 4)  # where `shape` keeps each field of four bits
_BITS = np.uint64(WORD_BITS)
_SAME = {"a": "an", "its": "my your his her our their", ".": "! ? ; \n <s> </s> _start_ _end_"}


@dataclass(frozen=True)
class Pairs:
    """Parallel arrays of the arguments that come first and second in the text."""

    tokens: Tokens
    left: Arguments
    right: Arguments

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        """The pairs with at most one content word between them, and no negation, stop or unknown word."""
        t, owners = simplified(tokens)
        found, modifiers, modified = arguments(t, owners)
        blocks = (t.kinds & np.uint32(BOUNDARY | Kind.NEGATION) != 0) | (t.ids == 0)
        cost = np.r_[0, np.where(blocks, 2, t.kinds & np.uint32(Kind.FUNCTION) == 0).cumsum()]
        reach = found.end.copy()
        for _ in range(GAP):
            reach += cost[reach + 1] - cost[found.end] < 2
        denied = t.has(found.begin - 1, Kind.NEGATION) | t.is_word(found.begin - 1, "no")
        earlier = np.r_[0, np.bincount(found.begin, minlength=len(t.ids)).cumsum()]
        size = (earlier[reach + 1] - earlier[found.end]) * ~denied
        left = np.repeat(np.arange(len(size)), size)
        right = np.repeat(earlier[found.end] - size.cumsum() + size, size) + np.arange(len(left))
        return cls(t, Arguments.join([found[left], modifiers]), Arguments.join([found[right], modified]))

    def __getitem__(self, kept: Mask | Positions) -> Self:
        return type(self)(self.tokens, self.left[kept], self.right[kept])

    def _word(self, at: Positions) -> Keys:
        return self._spelled.take(at)

    @cached_property
    def _spelled(self) -> Keys:
        """The id that stands for each token in a pattern."""
        words = self.tokens.vocabulary
        ids = np.arange(len(words.table), dtype=np.uint64)
        for word, others in _SAME.items():
            ids[[words.id(other) for other in others.split(" ")]] = words.id(word)
        ids[0] = 0
        return ids.take(self.tokens.ids)

    def stems(self) -> tuple[Keys, Keys]:
        """The `words` and `shape` of each pair's stem."""
        gap = self.right.begin - self.left.end
        between = [self._word(self.left.end + place) * (place < gap) for place in range(GAP)]
        shape = (self.left.tag << LEFT | self.right.tag << RIGHT | gap << BETWEEN).astype(np.uint64)
        words = between[0] | (between[1] | between[2] << _BITS) << _BITS
        return words, shape | between[3] << _BITS

    def patterns(self) -> Iterator[tuple[Positions, Keys, Keys]]:
        """For each length of prefix and suffix: the pairs that have one, with its `words` and `shape`."""
        words, shape = self.stems()
        at, size = np.arange(len(words)), self.right.begin - self.left.end
        for before in range(CONTEXT + 1):
            longer, more_words = at, words
            for after in range(CONTEXT + 1 - before):
                yield longer, more_words, shape[longer] | np.uint64(before << BEFORE | after << AFTER)
                length = size[longer] + before + after
                kept, word = self._beside(self.right.end[longer] + after, length, -1 if after else 0)
                longer = longer[kept]
                more_words = more_words[kept] | word << (WORD_BITS * length[kept]).astype(np.uint64)
            kept, word = self._beside(self.left.begin[at] - before - 1, size[at] + before, 1 if before else 0)
            at, words = at[kept], words[kept] << _BITS | word

    def _beside(self, at: Positions, length: Positions, inwards: int) -> tuple[Positions, Keys]:
        """Which patterns of this length can grow by the word at `at`, and those words."""
        open_ended = ~self.tokens.has(at + inwards, BOUNDARY) if inwards else True
        kept = np.flatnonzero((length < CONTEXT) & (self.tokens.ids.take(at) != 0) & open_ended)
        return kept, self._word(at[kept])


def mixed(first: Keys, second: Keys) -> Keys:
    """One key for two numbers."""
    key = first * np.uint64(0x9E3779B97F4A7C15)
    return (key ^ key >> 32) * np.uint64(0xC2B2AE3D27D4EB4F) + second + np.uint64(1)


def field(shape: Keys, place: int) -> Keys:
    return shape >> np.uint64(place) & np.uint64(15)


def stem_of(words: Keys, shape: Keys) -> tuple[Keys, Keys]:
    """The patterns without their prefixes and suffixes."""
    between = np.minimum(field(shape, BETWEEN), CONTEXT)
    inner = words >> WORD_BITS * field(shape, BEFORE) & (np.uint64(1) << WORD_BITS * between) - np.uint64(1)
    return inner, shape & ~np.uint64(15 << BEFORE | 15 << AFTER)


def styles(words: Keys, shape: Keys) -> dict[str, Mask]:
    """What kinds of construction these patterns are."""
    between, _ = stem_of(words, shape)
    tags = np.array(TAGS)[np.stack([field(shape, LEFT), field(shape, RIGHT)])]

    def opens(forms: str) -> Mask:
        return np.isin(between & WORD, [vocabulary().id(form) for form in forms.split()])

    return {
        "adjacent": field(shape, BETWEEN) == 0,
        "listed": opens(", and or") & (field(shape, BETWEEN) <= 2) & (tags[0] == tags[1]),
        "copula": opens("is are"),
        "modal": opens("can may will must"),
        "located": opens("in on at inside"),
        "plural": (tags == "NNS").any(axis=0),
        "past": np.char.startswith(tags, "VBN").any(axis=0),
        "gerund": np.char.startswith(tags, "VBG").any(axis=0),
    }


def pattern_text(words: int, shape: int, swapped: bool) -> str:
    """`<Y:NNS> such as <X:NNS>`, where X is the head and Y the tail. `…` is the edge of an n-gram."""
    left, right, before, between, after = (shape >> place & 15 for place in (LEFT, RIGHT, BEFORE, BETWEEN, AFTER))
    ids = [*(words >> WORD_BITS * place & WORD for place in range(CONTEXT)), shape >> WORD_BITS]
    forms = vocabulary().table["form"]
    text = [forms[word].replace("<edge>", "…") for word in ids[: before + between + after]]
    text.insert(before + between, f"<{'X' if swapped else 'Y'}:{TAGS[right]}>")
    text.insert(before, f"<{'Y' if swapped else 'X'}:{TAGS[left]}>")
    return " ".join(text)
