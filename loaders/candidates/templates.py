"""The surface patterns that pair a noun with an adjective (WebChild, section 2.3).

The paper's two templates are "<adj> <noun>" and "<noun> linking_verb [adverb] <adj>". The others here state
a property of a whole kind. Each pattern works on all positions at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from loaders.corpus.english import LINKING_VERBS, Kind
from loaders.corpus.lookup import Positions
from loaders.corpus.parallel import ParallelArrays
from loaders.corpus.tokens import Mask, Tokens

ATTRIBUTIVE = "ADJ NOUN"
COORDINATED = "ADJ and _ NOUN"
GENERIC = "NOUNs are ADJ"
DEFINITE = "the NOUN is ADJ"
PAST = "the NOUN was ADJ"
UNPLACED = "NOUN is ADJ"  # in an n-gram, which hides the rest of the subject
DEFINITION = "NOUN is a ADJ _"
EXAMPLE = "ADJ _ such as NOUN"
SIMILE = "as ADJ as NOUN"
ATTRIBUTE_OF = "ADJ attribute of NOUN"
HAS_ATTRIBUTE = "NOUN has a ADJ attribute"
HEARST = "NOUNs such as ADJ"
RESPECT = "ADJ in NOUN"
LINKED = {verb: f"NOUN {verb} ADJ" for verb in LINKING_VERBS if verb != "be"}
PATTERNS = [ATTRIBUTIVE, COORDINATED, GENERIC, DEFINITE, PAST, UNPLACED, DEFINITION, EXAMPLE, SIMILE]
PATTERNS += [ATTRIBUTE_OF, HAS_ATTRIBUTE, HEARST, RESPECT, *LINKED.values()]
GENERIC_PATTERNS = [GENERIC, DEFINITION, EXAMPLE, SIMILE, ATTRIBUTE_OF, HAS_ATTRIBUTE]  # of a whole kind

_NOMINAL = Kind.NOUN | Kind.ADJECTIVE
_MODIFIER = Kind.ADVERB | Kind.NEGATION
_BOUNDARY = Kind.END | Kind.EDGE | Kind.PUNCTUATION | Kind.COMMA


@dataclass(frozen=True)
class Matches(ParallelArrays):
    """The noun runs from `first` to `noun`: they differ in a phrase that WordNet lacks."""

    first: Positions
    noun: Positions
    adjective: Positions
    negated: Mask
    pattern: Positions  # into PATTERNS

    def about(self, noun: Positions, pattern: str) -> Self:
        """The same adjectives, said of another noun."""
        return type(self)(noun, noun, self.adjective, self.negated, _named(pattern, noun))


def match(t: Tokens) -> Matches:
    """Every noun-adjective pair that the tokens state, less names."""
    attributive = _attributive(t)
    found = [attributive, *_of_kinds(t, attributive), *_predicative(t), _similes(t), *_cues(t)]
    return ordinary(t, Matches.join(found))


def ordinary(t: Tokens, found: Matches) -> Matches:
    """Those without a name, and without half of a hyphenated word."""
    hyphenated = t.has(found.adjective - 1, Kind.HYPHEN) | t.has(found.adjective + 1, Kind.HYPHEN)
    names = t.is_name(found.first) | t.is_name(found.noun) | t.is_name(found.adjective)
    return found[~(hyphenated | names | t.has(found.noun + 1, Kind.HYPHEN))]


def governs(t: Tokens, adjective: Positions) -> Mask:
    """`full of` and `good for` are no properties, though `soft to the touch` is."""
    return t.is_word(adjective + 1, "of", "to", "by", "for") & ~t.is_word(adjective + 3, "touch", "taste")


def _named(pattern: str, like: Positions) -> Positions:
    return np.full(len(like), PATTERNS.index(pattern))


def _head(t: Tokens, first: Positions) -> Positions:
    """The last noun in a run of nouns: `glass` in `wine glass`."""
    for _ in range(2):
        first = first + (t.has(first + 1, Kind.MOSTLY_NOUN) & ~t.has(first, Kind.PLURAL))
    return first


def _attributive(t: Tokens) -> Matches:
    """`sweet, juicy peaches`. In `red wine glass` the adjective goes to the whole phrase, never to its head."""
    at = t.where(Kind.ADJECTIVE)
    at = at[t.has(at + 1, Kind.NOUN)]
    inner = t.has(at + 1, Kind.ADJECTIVE) & (
        t.has(at + 2, Kind.NOUN) | t.has(at, Kind.SHADE) & ~t.has(at - 1, Kind.GENERIC)
    )
    verb = t.has(at, Kind.VERB) & (t.has(at - 1, Kind.PRONOUN | Kind.AUXILIARY) | t.is_word(at - 1, "to"))
    clause = t.has(at + 1, Kind.VERB) & ~t.has(at + 1, Kind.MOSTLY_NOUN) & t.has(at + 2, Kind.DETERMINER)
    at = at[~(inner | verb | clause)]
    first, found = at + 1, []
    noun = _head(t, first)
    for pattern in (ATTRIBUTIVE, COORDINATED, COORDINATED, COORDINATED):
        before = t.skip(at - 1, Kind.ADVERB | Kind.SHADE, 2, -1)
        found.append(Matches(first, noun, at, t.is_word(before, "not"), _named(pattern, at)))
        previous = t.skip(t.skip(before, Kind.CONJUNCTION, step=-1), Kind.COMMA, step=-1)
        # In `the soup is hot and cold drinks help`, and in `salt and black pepper`, the list ends here.
        apart = t.has(previous, Kind.MOSTLY_NOUN) | t.has(t.skip(previous - 1, _MODIFIER, 2, -1), Kind.LINKING)
        more = t.has(previous, Kind.ADJECTIVE) & ~(apart & (previous < before))
        first, noun, at = first[more], noun[more], previous[more]
    return Matches.join(found)


def _subjects(t: Tokens, verb: Positions) -> tuple[Positions, Positions, Mask, Mask]:
    """For each verb: its subject's first and last noun, whether it has a subject, and whether that is generic.

    A noun is a subject only if its phrase opens a clause, which `the cup` in `the water in the cup` does not.
    """
    noun = t.skip(verb - 1, _MODIFIER | Kind.AUXILIARY, 3, -1)
    noun = noun - 2 * (t.is_word(noun, "which") & t.has(noun - 1, Kind.COMMA))
    first = noun - (t.has(noun - 1, Kind.MOSTLY_NOUN) & ~t.has(noun - 1, Kind.PLURAL | Kind.ADJECTIVE))
    opening = t.skip(first - 1, _NOMINAL, 3, -1)
    determined = t.has(opening, Kind.DETERMINER)
    before = t.skip(opening, Kind.DETERMINER, 2, -1)
    plural, bare = t.has(noun, Kind.PLURAL), ~determined & (opening == first - 1)
    disagrees = plural & t.is_word(verb, "is", "was", "isn't", "wasn't")
    name = bare & t.capital[noun] & ~plural & (t.has(noun, Kind.PLACE) | t.has(verb, Kind.PAST))
    opens = t.has(before, _BOUNDARY | Kind.OPENER) | (determined & t.has(before, Kind.MOSTLY_NOUN))
    found = t.has(noun, Kind.NOUN) & opens & ~disagrees & ~name
    supposed = t.is_word(before, "if", "when", "until", "unless", "once", "whether")
    restricted = (opening < first - 1) | (first < noun) | supposed
    return first, noun, found, (~determined | t.has(opening, Kind.GENERIC)) & ~restricted


def _denied(t: Tokens, first: Positions, verb: Positions) -> Mask:
    """Whether a negation comes with the subject or the verb: `no lemon is`, `lemons do not taste`."""
    negation = t.has(verb, Kind.NEGATION) | t.has(t.skip(verb - 1, Kind.ADVERB, step=-1), Kind.NEGATION)
    return negation | t.is_word(first - 1, "no", "few")


def _listed(t: Tokens, at: Positions, negated: Mask) -> Iterator[tuple[Positions, Positions, Mask]]:
    """Read `not sweet but very sour` from each position: which of them has one more adjective, where, negated?"""
    index = np.arange(len(at))
    for place in range(4):
        negated = negated | (t.has(t.skip(at, Kind.ADVERB, 2), Kind.NEGATION) & ~t.is_word(at + 1, "only", "just"))
        at = t.skip(at, _MODIFIER, 3)
        at = at + (t.has(at, Kind.SHADE) & t.has(at + 1, Kind.ADJECTIVE))
        # After the first, `sour and green apples` starts a new phrase.
        attributive = t.has(at + 1, Kind.MOSTLY_NOUN) & (place > 0 or ~t.has(at + 1, Kind.PLURAL))
        transitive = t.has(at, Kind.VERB) & t.has(at + 1, Kind.DETERMINER)
        kept = t.has(at, Kind.ADJECTIVE) & ~(attributive | governs(t, at) | transitive)
        index, at, negated = index[kept], at[kept], negated[kept]
        yield index, at, negated
        following = t.skip(t.skip(at + 1, Kind.COMMA), Kind.CONJUNCTION)
        negated = negated & ~t.is_word(following - 1, "but", "yet")
        more = (following > at + 1) & ~t.has(following + 1, Kind.LINKING | Kind.AUXILIARY)
        index, at, negated = index[more], following[more], negated[more]


def _predicative(t: Tokens) -> Iterator[Matches]:
    """`peaches are sweet and juicy`, with any linking verb."""
    verb = t.where(Kind.LINKING)
    verb = verb[t.has(t.skip(verb + 1, _MODIFIER, 3), Kind.ADJECTIVE)]
    first, noun, found, generic = _subjects(t, verb)
    verb, first, noun, generic = verb[found], first[found], noun[found], generic[found]
    be = np.where(generic & ~t.is_word(verb, "be"), PATTERNS.index(GENERIC), PATTERNS.index(DEFINITE))
    be = np.where(t.has(verb, Kind.PAST), PATTERNS.index(PAST), be) if t.view is None else _named(UNPLACED, verb)
    lemmas = [t.vocabulary.id(lemma) for lemma in LINKED]
    linked = t.lemma(verb, "verb")[:, None] == lemmas
    pattern = np.where(linked.any(axis=1), len(PATTERNS) - len(LINKED) + linked.argmax(axis=1), be)
    for index, adjective, negated in _listed(t, verb + 1, _denied(t, first, verb)):
        matches = Matches(noun[index], noun[index], adjective, negated, pattern[index])
        yield matches
        yield Matches(first[index], noun[index], adjective, negated, pattern[index])[first[index] < noun[index]]


def _object(t: Tokens, at: Positions) -> tuple[Positions, Mask]:
    """The noun that stands alone at each position, after any determiner."""
    noun = t.skip(at, Kind.DETERMINER)
    return noun, t.has(noun, Kind.NOUN) & ~t.has(noun + 1, _NOMINAL) & ~t.is_word(noun + 1, "of")


def _of_kinds(t: Tokens, m: Matches) -> Iterator[Matches]:
    """Adjectives that reach their noun through another: `a lemon is a sour fruit`, `the sour taste of lemons`."""
    listing = m[t.is_word(m.noun + 1, "such", "like")]
    at = listing.noun + 2 + t.is_word(listing.noun + 2, "as")
    plural = t.has(listing.noun, Kind.PLURAL) & t.is_word(at - 1, "as", "like")
    for _ in range(4):
        noun, found = _object(t, at[plural])
        listing = listing[plural]
        yield listing.about(noun, EXAMPLE)[found]
        at = t.skip(t.skip(noun + 1, Kind.COMMA), Kind.CONJUNCTION)
        plural = found & (at > noun + 1)

    attribute = t.has(m.noun, Kind.ATTRIBUTE)
    owned = m[attribute & t.is_word(m.noun + 1, "of")]
    noun, found = _object(t, owned.noun + 2)
    yield owned.about(noun, ATTRIBUTE_OF)[found]

    article = t.skip(m.adjective - 1, Kind.ADJECTIVE | Kind.ADVERB | Kind.COMMA, 3, -1)
    verb = np.where(t.has(article, Kind.GENERIC), article - 1, article)
    has = attribute & t.is_word(verb, "has", "have")
    is_a = ~attribute & (verb < article) & t.is_word(verb, "is", "are") & (t.view is None)
    for pattern, kept in ((HAS_ATTRIBUTE, has), (DEFINITION, is_a)):
        first, noun, found, _ = _subjects(t, verb[kept])
        yield m[kept].about(noun, pattern)[found & ~_denied(t, first, verb[kept])]


def _similes(t: Tokens) -> Matches:
    """`as sour as a lemon`."""
    at = t.where(Kind.OPENER) + 1
    at = at[t.has(at, Kind.ADJECTIVE)]
    at = at[t.is_word(at - 1, "as") & t.is_word(at + 1, "as")]
    noun, found = _object(t, at + 2)
    found &= ~t.has(noun + 1, Kind.LINKING | Kind.AUXILIARY | Kind.VERB)
    return Matches(noun, noun, at, np.zeros(len(at), np.bool_), _named(SIMILE, at))[found]


def _cues(t: Tokens) -> Iterator[Matches]:
    """`colours such as red` and `red in colour`, which tie an adjective to a relation's name (section 3)."""
    at = t.where(Kind.ATTRIBUTE)
    noun = at[t.is_word(at + 1, "such") & t.is_word(at + 2, "as")]
    for index, adjective, negated in _listed(t, noun + 3, np.zeros(len(noun), np.bool_)):
        yield Matches(noun[index], noun[index], adjective, negated, _named(HEARST, index))
    noun = at[t.is_word(at - 1, "in") & t.has(at - 2, Kind.ADJECTIVE)]
    yield Matches(noun, noun, noun - 2, np.zeros(len(noun), np.bool_), _named(RESPECT, noun))
