"""Whether the writer states a thing, denies it, or only supposes it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from loaders.candidates.syntax import Syntax, past
from loaders.corpus.english import Kind
from loaders.corpus.lookup import Positions
from loaders.corpus.tokens import Mask

_CONDITIONS = "if unless whether"
_WISHES = "wish wished wishes wishing hope hoped hoping hopefully expected expecting doubt ensure"
_UNREAL = "could would should might must couldn't wouldn't shouldn't couldnt wouldnt shouldnt"
_BELIEFS = "think believe feel find say"


@dataclass(frozen=True)
class Stance:
    """A word such as `if` holds from its place to the end of its clause."""

    syntax: Syntax

    @cached_property
    def _clause_ends(self) -> Positions:
        t = self.syntax.tokens
        ends = t.mask(Kind.END | Kind.EDGE | Kind.COMMA) | t.is_word(slice(None), "but", "because", "--", "(", ")")
        return np.flatnonzero(ends & ~self.syntax.modifiers)

    def _follows(self, at: Positions, cues: Positions) -> Mask:
        """Whether one of the `cues` comes before each position in its clause."""
        opening = self._clause_ends[self._clause_ends.searchsorted(at) - 1]
        return cues.searchsorted(at) > cues.searchsorted(opening)

    def _words(self, words: str) -> Positions:
        return np.flatnonzero(self.syntax.tokens.is_word(slice(None), *words.split()))

    @cached_property
    def _suppositions(self) -> Positions:
        sure = self._words("sure")
        demands = sure[self.syntax.tokens.is_word(sure - 1, "make", "making", "be", "not")]
        return np.union1d(self._words(f"{_CONDITIONS} {_WISHES}"), demands)

    @cached_property
    def _disbeliefs(self) -> Positions:
        belief = self._words(_BELIEFS)
        return belief[self.syntax.denials[self.syntax.tokens.skip(belief - 1, Kind.ADVERB, step=-1)]]

    @cached_property
    def _denials(self) -> Positions:
        return np.flatnonzero(self.syntax.denials)

    def is_supposed(self, at: Positions) -> Mask:
        """Whether each position is in a condition, a wish or a question."""
        closing = self._clause_ends[self._clause_ends.searchsorted(at)]
        return self._follows(at, self._suppositions) | self.syntax.tokens.is_word(closing, "?")

    def is_unreal(self, verb: Positions) -> Mask:
        """Whether each verb only supposes: as `is_supposed`, or as in `the cider could be sweeter`."""
        return self.is_supposed(verb) | _any_between(self._words(_UNREAL), self._before_auxiliaries(verb), verb)

    def is_denied(self, first: Positions, verb: Positions) -> Mask:
        """Whether a clause is denied by its subject, which begins at `first`, by its verb or by what leads to it.

        For example `no lemon is`, `lemons do not taste` and `I don't think that lemons are`. Two denials cancel.
        """
        t = self.syntax.tokens
        by_subject = t.is_word(first, "no", "few", "neither") | t.is_word(first - 1, "neither", "nor", "not")
        by_verb = self.has_denial(self._before_auxiliaries(verb), verb + 1)
        disbelieved = np.isin(first - 1 - t.is_word(first - 1, "that"), self._disbeliefs)
        denied: Mask = (by_subject | by_verb) ^ disbelieved
        return denied

    def has_denial(self, after: Positions, before: Positions) -> Mask:
        """Whether a denial lies strictly between each two positions."""
        return _any_between(self._denials, after, before)

    def _before_auxiliaries(self, verb: Positions) -> Positions:
        return past(self.syntax.auxiliaries, verb - 1, -1)


def _any_between(marks: Positions, after: Positions, before: Positions) -> Mask:
    return marks.searchsorted(before) > marks.searchsorted(after, side="right")
