"""What questions take and return."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self, TypedDict

from kg.common.names import Sense
from kg.common.quantities import COMPARATIVES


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
class Said:
    """The corpus says an adjective of a noun, typical or not. A word that WordNet lacks has no sense and no synset."""

    noun: str  # The corpus's own word, as a lemma. So is the adjective.
    noun_sense: str | None
    noun_synset: str | None
    relation: str | None  # None if the adjective is in no range.
    adjective: str
    adjective_sense: str | None
    adjective_synset: str | None
    count: int  # How often it is stated.
    denied: int
    score: float  # The confidence that the pair is meaningful in these senses.
    quote: str | None

    @property
    def total(self) -> int:
        """How often it is stated or denied."""
        return self.count + self.denied


@dataclass(frozen=True)
class Magnitude:
    """A typical length in metres or mass in kilograms. The truth is between `low` and `high` four times in five."""

    value: float
    low: float
    high: float
    inferred: bool = False  # It was estimated from other nouns, not labelled.


@dataclass(frozen=True)
class Measure:
    """A noun sense with its longest dimension and its mass. A material or a very general class has neither."""

    sense: Sense
    length: Magnitude | None
    mass: Magnitude | None

    def of(self, quantity: str) -> Magnitude | None:
        """Return its `length` or its `mass`."""
        return {"length": self.length, "mass": self.mass}[quantity]


@dataclass(frozen=True)
class Order:
    """How surely a noun sense is larger, smaller, heavier or lighter than a limit."""

    sense: Sense
    magnitude: Magnitude
    comparative: str
    other: Sense | None  # In a comparison, the sense whose magnitude is the limit.
    limit: Magnitude
    score: float  # The chance that it is so.

    @property
    def quantity(self) -> str:
        return COMPARATIVES[self.comparative][0]

    @property
    def inferred(self) -> bool:
        return self.magnitude.inferred or self.limit.inferred


@dataclass(frozen=True)
class Profile:
    """A noun sense with its assertions, most salient first, and its facts, most informative first."""

    sense: Sense
    assertions: tuple[Assertion, ...]
    facts: tuple[Fact, ...] = ()
    said: tuple[Said, ...] = ()  # Only if asked for, and then in place of the assertions.
    orders: tuple[Order, ...] = ()  # In `find`, one for each limit on its length or mass.


@dataclass(frozen=True)
class Entry:
    """All that is known under one name."""

    senses: tuple[Profile, ...]
    facts: tuple[Fact, ...]  # Those of all its senses, and then those that belong to none of them.
    said: tuple[Said, ...] = ()  # Only if asked for. The commonest first, in any sense or none.
    own_word: str | None = None  # The corpus's word, if WordNet lacks it. Nothing is typical of such a word.

    @property
    def assertions(self) -> tuple[Assertion, ...]:
        """Those of all its senses."""
        return tuple(assertion for profile in self.senses for assertion in profile.assertions)


@dataclass(frozen=True)
class Contrast:
    """Opposite values that are said of one noun, as small and tiny against large and big."""

    relation: str | None
    first: tuple[Said, ...]
    second: tuple[Said, ...]


class Values(NamedTuple):
    """What is said of a noun under one relation."""

    contrasts: list[Contrast]
    others: list[Said]


@dataclass(frozen=True)
class Description:
    """What the corpus says of a noun."""

    noun: str
    total: int  # How often any value is stated or denied. Like `distinct`, it counts beyond the limit.
    distinct: int  # How many values there are.
    values: tuple[Said, ...]  # The commonest first.
    contrasts: tuple[Contrast, ...]

    def by_relation(self) -> dict[str | None, Values]:
        """Return the values of each relation, the commonest first. Those of no relation come last."""
        opposed = {each for contrast in self.contrasts for each in contrast.first + contrast.second}
        relations = sorted(dict.fromkeys(each.relation for each in self.values), key=lambda name: name is None)
        return {
            relation: Values(
                [each for each in self.contrasts if each.relation == relation],
                [each for each in self.values if each.relation == relation and each not in opposed],
            )
            for relation in relations
        }


@dataclass(frozen=True)
class Unusual:
    """An adjective that the corpus states more often than general English does."""

    adjective: str
    count: int
    lift: float  # How many times as often.
    nouns: tuple[Said, ...]  # Its commonest rows.


@dataclass(frozen=True)
class Share:
    """How much of what one group says of a noun is one value."""

    said: Said  # The value, with the whole corpus's counts.
    group: str
    count: int
    denied: int
    total: int  # How often the group states or denies any value of the noun.
    share: float  # count / total
    low: float  # The ends of its 95% Wilson interval.
    high: float


@dataclass(frozen=True)
class Grouped:
    """What each group says of a noun."""

    noun: str
    values: tuple[Said, ...]
    groups: dict[str, int]  # Each group's total, the largest first.
    shares: tuple[Share, ...]  # For each value, those of all the groups.


@dataclass(frozen=True)
class Reason:
    """A line of an explanation."""

    subject: str
    kind: str  # said, verdict, because, correction, gloss, neighbours, senses, pattern or example
    text: str
    source: str | None = None

    @classmethod
    def of_revision(cls, subject: str, revised: Mapping[str, Any]) -> Self:
        """Return the line that names the correction behind a `(:Revised)` node."""
        how = "you said" if revised["now_direct"] else "it follows your correction"
        built = f"scored it {revised['score']:.2f}" if "score" in revised else "had no such row"
        return cls(subject, "correction", f"{how} '{revised['now_because']}'; the build {built}")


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
    orders: tuple[Order, ...] = ()  # Whether the first is larger, and heavier, in its likeliest physical sense.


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
