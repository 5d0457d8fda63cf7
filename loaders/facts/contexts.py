"""Pairs of nearby arguments, and the patterns around them (2011 paper, "Candidate Pattern Induction").

A pattern is two tagged slots, the words between them, and any of the words before and after that fit in a
5-gram. A pattern with no words before or after its slots is a stem.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
import polars as pl

from loaders.corpus.english import Kind
from loaders.corpus.lookup import Keys, Positions
from loaders.corpus.tokens import Mask, Tokens
from loaders.corpus.vocabulary import vocabulary
from loaders.facts.arguments import BOUNDARY, TAGS, Arguments, arguments, simplified
from loaders.facts.layout import CONTEXT, GAP, Patterns

# In a pattern, each of these words also stands for the others after it.
_SAME = {"a": "an", "its": "my your his her our their", ".": "! ? ; \n <s> </s> _start_ _end_"}


@dataclass(frozen=True)
class Pairs:
    """Parallel arrays of the arguments that come first and second in the text."""

    tokens: Tokens
    left: Arguments
    right: Arguments

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        """Return the pairs with at most one content word between them, and no negation, stop or unknown word."""
        t, owners = simplified(tokens)
        found, modifiers, modified = arguments(t, owners)
        blocks = (t.kinds & np.uint32(BOUNDARY | Kind.NEGATION) != 0) | (t.ids == 0)
        # A content word between the two costs 1, a block costs 2, and a pair may cost less than 2.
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

    def stems(self) -> Patterns:
        """Return each pair's stem."""
        gap = self.right.begin - self.left.end
        between = [self._word(self.left.end + place) * (place < gap) for place in range(GAP)]
        return Patterns.of_stems(self.left.tag, self.right.tag, gap, between)

    def patterns(self) -> Iterator[tuple[Positions, Patterns]]:
        """Yield, for each length of prefix and of suffix, the pairs that have such a pattern and their patterns.

        This is CREATEPATTERNS in line 18 of Algorithm 1.
        """
        gap = self.right.begin - self.left.end
        pairs, prefixed = np.arange(len(gap)), self.stems()
        for before in range(CONTEXT + 1):
            longer, patterns = pairs, prefixed
            for after in range(CONTEXT + 1 - before):
                yield longer, patterns
                length = gap[longer] + before + after
                grown, word = self._beside(self.right.end[longer] + after, length, -1 if after else 0)
                longer, patterns = longer[grown], patterns[grown].with_suffix(word, length[grown])
            grown, word = self._beside(self.left.begin[pairs] - before - 1, gap[pairs] + before, 1 if before else 0)
            pairs, prefixed = pairs[grown], prefixed[grown].with_prefix(word)

    def _beside(self, at: Positions, length: Positions, inwards: int) -> tuple[Positions, Keys]:
        """Return which patterns of this length can grow by the word at `at`, and those words.

        `inwards` is the step from there to the word that was added last. No pattern grows past a boundary.
        """
        open_ended = ~self.tokens.has(at + inwards, BOUNDARY) if inwards else True
        grown = np.flatnonzero((length < CONTEXT) & (self.tokens.ids.take(at) != 0) & open_ended)
        return grown, self._word(at[grown])


def constructions(patterns: Patterns) -> dict[str, Mask]:
    """Return, for each of a few grammatical constructions, which of the patterns have it."""
    first_between = patterns.stems().ids()[:, 0]
    tags = np.array(TAGS)[np.stack([patterns.left_tag, patterns.right_tag])]

    def opens(forms: str) -> Mask:
        return np.isin(first_between, [vocabulary().id(form) for form in forms.split()])

    return {
        "adjacent": patterns.between == 0,
        "listed": opens(", and or") & (patterns.between <= 2) & (tags[0] == tags[1]),
        "copula": opens("is are"),
        "modal": opens("can may will must"),
        "located": opens("in on at inside"),
        "plural": (tags == "NNS").any(axis=0),
        "past": np.char.startswith(tags, "VBN").any(axis=0),
        "gerund": np.char.startswith(tags, "VBG").any(axis=0),
    }


def pattern_texts(patterns: Patterns, swapped: Mask) -> pl.Series:
    """Return texts such as `<Y:NNS> such as <X:NNS>`. X is the head, Y the tail, and `…` the edge of an n-gram."""
    forms = vocabulary().forms(pl.Series(patterns.ids().ravel())).replace("<edge>", "…").to_numpy().reshape(-1, GAP)
    before, between, after = patterns.before, patterns.between, patterns.after
    left_tag, right_tag = patterns.left_tag, patterns.right_tag
    texts = []
    for i, words in enumerate(forms):
        left, right = "YX" if swapped[i] else "XY"
        text = list(words[: before[i] + between[i] + after[i]])
        text.insert(before[i] + between[i], f"<{right}:{TAGS[right_tag[i]]}>")
        text.insert(before[i], f"<{left}:{TAGS[left_tag[i]]}>")
        texts.append(" ".join(text))
    return pl.Series("pattern", texts, pl.String)
