"""What questions take and return."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypedDict

from kg.common.names import Sense


class Where(TypedDict, total=False):
    """The filters that questions take as keywords."""

    relations: Sequence[str] | None  # `hasTaste`, `HAS_TASTE` or `taste`. Default: all.
    min_score: float
    attested: bool  # Only what the corpus or the noun's gloss says: nothing inferred or inherited.


@dataclass(frozen=True)
class Assertion:
    """A noun sense has the property that an adjective sense names."""

    noun: str  # lemon
    noun_sense: str  # lemon#n#1
    noun_synset: str  # 07749582-n
    relation: str
    adjective: str
    adjective_sense: str
    adjective_synset: str
    score: float  # The confidence that the thing commonly has the property.
    salience: float  # How characteristic that is.
    inferred: bool  # Neither the corpus nor the gloss says so of this noun.
    count: int
    inherited_from: str | None = None  # The hypernym that its support came from. The score is the noun's own.


@dataclass(frozen=True)
class Fact:
    """A harvested fact, or a seed that the harvest started from."""

    head: str
    relation: str
    tail: str
    score: float
    seed: bool
    count: int
    head_synset: str | None = None  # The head's sense, where the harvest chose one.
    inferred: bool = False  # Neither the corpus nor the gloss says so. It follows from similar senses.


@dataclass(frozen=True)
class Profile:
    """A noun sense with its assertions, most salient first, and its facts, most informative first."""

    sense: Sense
    assertions: tuple[Assertion, ...]
    facts: tuple[Fact, ...] = ()


@dataclass(frozen=True)
class Entry:
    """All that is known under one name."""

    senses: tuple[Profile, ...]
    facts: tuple[Fact, ...]  # Those of all its senses, and then those that belong to none of them.

    @property
    def assertions(self) -> tuple[Assertion, ...]:
        """Those of all its senses."""
        return tuple(assertion for profile in self.senses for assertion in profile.assertions)


@dataclass(frozen=True)
class Member:
    """A sense in a relation's range or domain."""

    sense: Sense
    score: float
    assertions: int  # How many of the relation's assertions it is part of.


@dataclass(frozen=True)
class Neighbour:
    sense: Sense
    score: float
    shared: tuple[str, ...]  # Adjectives, most salient first.


@dataclass(frozen=True)
class Similar:
    """The sense that a name was taken in, and the nouns most like it."""

    sense: Sense
    neighbours: tuple[Neighbour, ...]


@dataclass(frozen=True)
class Comparison:
    first: Sense
    second: Sense
    shared: tuple[tuple[Assertion, Assertion], ...]
    only_first: tuple[Assertion, ...]
    only_second: tuple[Assertion, ...]


@dataclass(frozen=True)
class Candidate:
    """A noun or phrase that set expansion proposes."""

    text: str
    score: float
    adjectives: tuple[str, ...]  # Those of the class that the corpus says of it.
    wordnet: str | None  # `member` or `sibling`, if WordNet has it, or a phrase's head, as one of the class.


@dataclass(frozen=True)
class Expansion:
    """The sense that a name was taken in, the adjectives that mark it, and its likely members."""

    sense: Sense
    adjectives: tuple[str, ...]
    candidates: tuple[Candidate, ...]


@dataclass(frozen=True)
class RelationStats:
    relation: str
    part: str  # `properties` or `facts`
    accepted: int  # Without seeds, like the scores below.
    inferred: int
    seeds: int
    subjects: int  # Distinct noun senses, or heads.
    range: int | None
    domain: int | None
    mean_score: float | None
    histogram: tuple[int, ...]  # Scores in equal steps from 0 to 1.
