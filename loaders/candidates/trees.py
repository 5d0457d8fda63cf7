"""The two templates of `templates`, read off dependency trees, where noun and adjective can be far apart."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from loaders.candidates import templates
from loaders.candidates.stance import Stance
from loaders.candidates.syntax import Syntax
from loaders.candidates.templates import LINKED, PATTERNS, Matches
from loaders.corpus.english import Kind, Tag
from loaders.corpus.lookup import Positions
from loaders.corpus.parses import Arc
from loaders.corpus.tokens import Mask, Tokens

_NUMBER = {name: number for number, name in enumerate(PATTERNS)}
_TEMPLATES = [templates.ATTRIBUTIVE, templates.COORDINATED, templates.GENERIC, templates.DEFINITE, templates.PAST]
_TEMPLATES += [templates.UNPLACED, *LINKED.values()]


@dataclass(frozen=True)
class Trees:
    """Position 0, which is a boundary, stands for no token."""

    head: Positions
    arc: NDArray[np.uint8]

    @classmethod
    def of(cls, tokens: Tokens) -> Self | None:
        return None if tokens.head is None or tokens.arc is None else cls(tokens.head, tokens.arc)

    def child(self, at: Positions, *arcs: Arc) -> Positions:
        """Each token's last dependent by one of these arcs."""
        return self.dependent(at, np.flatnonzero(np.isin(self.arc, arcs)))

    def dependent(self, at: Positions, among: Positions) -> Positions:
        found = np.zeros(len(self.head), np.intp)
        found[self.head[among]] = among
        found[0] = 0
        return found[at]


def match(t: Tokens) -> Matches:
    """The pairs in tagged tokens. Where there are trees, they alone decide the two templates."""
    stance = Stance(Syntax(t))
    surface, trees = templates.on_surface(stance), Trees.of(t)
    if trees is None:
        return surface
    found = templates.ordinary(t, Matches.join(list(_templates(stance, trees))))
    others = ~np.isin(surface.pattern, [_NUMBER[name] for name in _TEMPLATES])
    return Matches.join([found[t.is_tagged(found.noun, Tag.NOUN | Tag.MODIFIER)], surface[others]])


def _templates(stance: Stance, trees: Trees) -> Iterator[Matches]:
    t = stance.syntax.tokens
    at = lead = np.flatnonzero(t.mask(Kind.ADJECTIVE) | t.mask(Tag.ATTRIBUTIVE | Tag.INNER | Tag.PREDICATIVE))
    for _ in range(3):  # `juicy` in `sweet and juicy` has the place of `sweet`, unless it has its own subject
        listed = (trees.arc[lead] == Arc.CONJUNCT) & (trees.child(lead, Arc.SUBJECT) == 0)
        lead = np.where(listed, trees.head[lead], lead)
    negations = np.flatnonzero(stance.syntax.denials)
    contrasted = t.is_word(t.skip(at - 1, Kind.ADVERB, 2, -1), "but", "yet")

    def denied(word: Positions) -> Mask:
        return (trees.dependent(at, negations) > 0) | (trees.dependent(word, negations) > 0) & ~contrasted

    noun = trees.head[lead]
    pattern = np.where(lead == at, _NUMBER[templates.ATTRIBUTIVE], _NUMBER[templates.COORDINATED])
    negated = denied(lead) | t.is_word(trees.child(noun, Arc.DETERMINER), "no")
    negated |= (trees.dependent(noun, negations) > 0) & ~contrasted  # `not a cheap hotel`
    yield Matches(noun, at, negated, pattern)[(trees.arc[lead] == Arc.AMOD) & (noun != at)]

    complement = (trees.arc[lead] == Arc.COMPLEMENT) & (trees.child(trees.head[lead], Arc.OBJECT) == 0)
    clause = np.where(complement, trees.head[lead], lead)
    verb = np.where(complement, clause, trees.child(lead, Arc.COPULA))
    stated = t.has(verb, Kind.LINKING) & ~templates.governs(t, at)
    stated[stated] = ~stance.is_unreal(verb[stated])
    noun = trees.child(clause, Arc.SUBJECT)
    negated = denied(lead) | denied(clause) | t.is_word(trees.child(noun, Arc.DETERMINER), "no", "neither")
    conjuncts = np.flatnonzero(trees.arc == Arc.CONJUNCT)
    yield Matches(noun, at, negated, _predicative(t, trees, noun, verb, clause))[stated & (noun > 0)]
    for _ in range(3):  # `lemons, limes and vinegar are sour`
        other = trees.dependent(noun, conjuncts)
        yield Matches(other, at, negated, _predicative(t, trees, other, verb, clause))[stated & (other > 0)]
        conjuncts = np.setdiff1d(conjuncts, other)


def _predicative(t: Tokens, trees: Trees, noun: Positions, verb: Positions, clause: Positions) -> Positions:
    """The pattern of each statement, by its verb and by how its subject is determined."""
    determiner = trees.child(noun, Arc.DETERMINER)
    restricted = trees.child(noun, Arc.AMOD, Arc.COMPOUND, Arc.RESTRICTION) + trees.child(clause, Arc.MARKER)
    generic = ((determiner == 0) | t.has(determiner, Kind.GENERIC)) & (restricted == 0)
    return templates.statement_pattern(t, verb, generic)
