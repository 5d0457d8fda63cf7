"""The surface patterns that pair a noun with an adjective (WebChild, section 2.3).

The paper's two templates are "<adj> <noun>" and "<noun> linking_verb [adverb] <adj>". The others here state
a property of a whole kind. Each pattern reads the tagger's tags, and works on all positions at once.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np

from loaders.candidates.stance import Stance
from loaders.candidates.syntax import BREAK, LONGEST_LIST, Syntax, past
from loaders.corpus.english import LINKING_VERBS, NEEDING_COMPLEMENT, POSITIONS, Kind, Tag
from loaders.corpus.lookup import Positions
from loaders.corpus.parallel import ParallelArrays
from loaders.corpus.tagger import tagged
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

_ADJECTIVE = Tag.ATTRIBUTIVE | Tag.INNER | Tag.PREDICATIVE
_DEGREES = "very too quite so extremely pretty rather fairly somewhat bit"
_SUFFIXES = "free friendly proof resistant rich"  # after a noun they make one adjective with it: `gluten free`


@dataclass(frozen=True)
class Matches(ParallelArrays):
    """The positions of a noun and an adjective that is said of it, one row for each occurrence."""

    noun: Positions
    adjective: Positions
    negated: Mask
    pattern: Positions  # into PATTERNS

    @classmethod
    def stated(cls, noun: Positions, adjective: Positions, pattern: str) -> Self:
        """Pairs of one pattern, none of them denied."""
        return cls(noun, adjective, np.zeros(len(noun), np.bool_), _numbered(pattern, noun))

    def about(self, noun: Positions, pattern: str) -> Self:
        """The same adjectives, said of another noun."""
        return type(self)(noun, self.adjective, self.negated, _numbered(pattern, noun))


def match(tokens: Tokens) -> Matches:
    """Every pair of a noun and an adjective of WordNet that the tokens state or deny."""
    t = tagged(tokens)
    found = on_surface(Stance(Syntax(t)))
    return found[~is_own(t, found)]


def is_own(t: Tokens, found: Matches) -> Mask:
    """Whether each pair has a word that WordNet lacks."""
    return t.is_own(found.noun, "noun") | t.is_own(found.adjective, "adjective")


def on_surface(stance: Stance) -> Matches:
    """The pairs of all the patterns, with those of words that WordNet lacks."""
    syntax = stance.syntax
    attributive = _attributive(stance)
    found = [attributive, *_predicative(stance), *_verbless(stance), *_of_kinds(stance, attributive)]
    return ordinary(syntax.tokens, Matches.join([*found, _similes(syntax), *_cues(stance)]))


def ordinary(t: Tokens, found: Matches) -> Matches:
    """The pairs without a name, a quantifier or half of a hyphenated word."""
    noun, adjective = found.noun, found.adjective
    hyphenated = t.has(adjective - 1, Kind.HYPHEN) | t.has(adjective + 1, Kind.HYPHEN) | t.has(noun + 1, Kind.HYPHEN)
    names = t.is_name(noun) | t.is_name(adjective) | t.has(noun, Kind.NAME)
    describes = t.has(adjective, Kind.PROPERTY) | (t.ids[adjective] == 0)
    is_noun = (t.lemma(noun, "noun") != 0) | ~t.has(noun, Kind.PROPERTY | Kind.VERB | Kind.ADVERB)
    return found[describes & is_noun & ~(hyphenated | names)]


def modified(t: Tokens, noun: Positions) -> Mask:
    """Whether each noun makes a phrase with the word before it: `room service`, `front desk`."""
    before = noun - 1
    modifies = t.is_tagged(before, Tag.MODIFIER) | t.is_word(before, *POSITIONS.split())
    longer = t.is_tagged(before - 1, Tag.MODIFIER | Tag.INNER) | t.has(before - 1, Kind.HYPHEN)  # no `size bed`
    return modifies & ~t.is_name(before) & ~longer


def governs(t: Tokens, adjective: Positions) -> Mask:
    """`full of` and `easy to use` are no properties, though `hard to the touch` and `rude to us` are."""
    complete = t.is_word(adjective + 3, "touch", "taste") | t.is_word(adjective - 1, "too")
    incomplete = t.is_word(adjective + 1, "to") & t.is_word(adjective, *NEEDING_COMPLEMENT.split()) & ~complete
    return t.is_word(adjective + 1, "of", "by") | incomplete


def _numbered(pattern: str, like: Positions) -> Positions:
    return np.full(len(like), PATTERNS.index(pattern))


def _attributive(stance: Stance) -> Matches:
    """`sweet, juicy peaches`. In `a high quality coat` the tagger gives the adjective to `quality`."""
    syntax, t = stance.syntax, stance.syntax.tokens
    at = syntax.attributives
    verbal = t.is_tagged(at, Tag.PARTICIPLE) & (~t.has(at, Kind.ADJECTIVE) | t.has(at, Kind.VERB))
    after_noun = t.has(at - 1, Kind.MOSTLY_NOUN) & ~t.has(at - 1, Kind.PLURAL | Kind.VERB)
    suffix = t.is_word(at, *_SUFFIXES.split()) & t.is_tagged(at - 1, Tag.MODIFIER) | t.is_word(at, "free") & after_noun
    at = at[~(verbal | suffix | syntax.shades[at] | t.is_word(at, *POSITIONS.split()))]
    inner = t.is_tagged(at, Tag.INNER) & t.is_tagged(at + 1, Tag.MODIFIER)
    noun = np.where(inner, at + 1, past(syntax.modifiers, at + 1))
    found = inner | syntax.heads[noun]
    at, noun = at[found], noun[found]

    first = syntax.first(noun)
    adverbs = past(syntax.adverbs, at - 1, -1)
    lead = past(syntax.adverbs, first - 1, -1)  # `is` in `is not a cheap hotel`
    article = t.is_word(first, "a", "an", "the")
    negated = stance.has_denial(adverbs, at) | t.is_word(first, "no")
    negated |= article & stance.has_denial(lead - t.has(lead, Kind.LINKING), first)
    negated &= ~t.is_word(adverbs, "but", "yet") | stance.has_denial(adverbs, at)
    last = (noun == at + 1) | t.is_tagged(at + 1, Tag.MODIFIER)
    pattern = np.where(last, PATTERNS.index(ATTRIBUTIVE), PATTERNS.index(COORDINATED))
    # `If the cheap hotel is full` takes one for granted, and `I wish it were a cheap hotel` does not.
    supposed = t.is_word(first, "a", "an") & ~t.has(first - 1, Kind.END)
    supposed[supposed] = stance.is_supposed(at[supposed])
    return Matches(noun, at, negated, pattern)[~supposed]


def _listed(stance: Stance, at: Positions, negated: Mask) -> Iterator[tuple[Positions, Positions, Mask]]:
    """Read a list such as `not sweet but very sour` from each position, of which some are already `negated`.

    For each place in the lists, yields the index of those that have an adjective there, its position, and whether
    it is denied.
    """
    syntax, t = stance.syntax, stance.syntax.tokens
    index = np.arange(len(at))
    for place in range(LONGEST_LIST):
        adjective = past(syntax.adverbs, at)
        denial = stance.has_denial(at - 1, adjective)
        negated = negated | denial
        ends_phrase = ~syntax.heads[past(syntax.modifiers, adjective + 1)] & ~t.has(adjective + 1, Kind.HYPHEN)
        described = t.is_tagged(adjective, _ADJECTIVE) | _is_state(t, adjective)
        found = t.is_tagged(adjective, Tag.PREDICATIVE) | described & ends_phrase & ~syntax.heads[adjective]
        if place:  # `the soup is hot and cold drinks help`
            found &= ~t.has(adjective + 1, Kind.MOSTLY_NOUN)
        kept = found & ~governs(t, adjective)
        yield index[kept], adjective[kept], negated[kept]
        end = _after_complement(syntax, adjective)
        at = end + t.is_word(end, ",", "--", "&")
        at = t.skip(at + t.is_word(at, "--"), Kind.CONJUNCTION)
        negated = negated & t.is_word(at - 1, "or", "nor") | t.is_word(at - 1, "nor")
        more = (found | t.is_tagged(adjective, Tag.VERB)) & (at > end)
        more &= ~t.has(at + 1, Kind.LINKING | Kind.AUXILIARY)
        index, at, negated = index[more], at[more], negated[more]


def _is_state(t: Tokens, at: Positions) -> Mask:
    """Whether a word that was tagged otherwise is an adjective: `very pleased`, `the jeans are tapered.`"""
    graded = t.is_word(at - 1, *_DEGREES.split())
    present = t.has(at - 1, Kind.LINKING) & ~t.has(at - 1, Kind.PAST) & ~t.is_word(at - 1, "be")
    participle = ~t.has(at, Kind.NOUN) & present & t.has(at + 1, Kind.END)
    transitive = t.has(at + 1, Kind.DETERMINER)
    return t.has(at, Kind.ADJECTIVE) & (graded | participle | ~t.has(at, Kind.VERB)) & ~transitive


def _after_complement(syntax: Syntax, adjective: Positions) -> Positions:
    """The position after an adjective and any phrase that it leads to: `tight in the waist`."""
    t = syntax.tokens
    noun = past(syntax.modifiers, past(syntax.determiners, adjective + 2))
    return np.where(t.has(adjective + 1, Kind.PREPOSITION) & syntax.heads[noun], noun, adjective) + 1


def _predicative(stance: Stance) -> Iterator[Matches]:
    """`peaches are sweet and juicy`, with any linking verb."""
    syntax, t = stance.syntax, stance.syntax.tokens
    verb = t.where(Kind.LINKING)
    following = past(syntax.adverbs, verb + 1)
    is_verb = t.has(verb, Kind.FUNCTION) | t.is_tagged(verb, Tag.VERB)
    verb = verb[is_verb & (t.is_tagged(following, _ADJECTIVE) | t.has(following, Kind.ADJECTIVE))]
    verb = verb[~stance.is_unreal(verb)]
    subjects = syntax.subjects(verb)
    verb = verb[subjects.verb]
    pattern = statement_pattern(t, verb, subjects.generic)
    for index, adjective, negated in _listed(stance, verb + 1, stance.is_denied(subjects.first, verb)):
        yield Matches(subjects.noun[index], adjective, negated, pattern[index])


def statement_pattern(t: Tokens, verb: Positions, generic: Mask) -> Positions:
    """The pattern of each statement, by its linking verb and by whether its subject is `generic`."""
    lemma = t.lemma(verb, "verb")
    tests = {name: lemma == t.vocabulary.id(word) for word, name in LINKED.items()} | {
        UNPLACED: np.full(len(verb), t.view is not None),  # an n-gram may leave determiners out
        PAST: t.has(verb, Kind.PAST),
        GENERIC: generic & ~t.is_word(verb, "be"),
    }
    return np.select(list(tests.values()), [PATTERNS.index(name) for name in tests], PATTERNS.index(DEFINITE))


def _verbless(stance: Stance) -> Iterator[Matches]:
    """`Staff very friendly`, as notes and reviews have it."""
    syntax, t = stance.syntax, stance.syntax.tokens
    at = t.where(Tag.PREDICATIVE)
    at = at[t.has(at + 1, Kind.END | Kind.COMMA | Kind.CONJUNCTION)]
    noun = past(syntax.adverbs, at - 1, -1)
    noun = noun[syntax.heads[noun]]
    noun = noun[t.has(syntax.first(noun) - 1, Kind.END) & ~stance.is_supposed(noun)]
    for index, adjective, negated in _listed(stance, noun + 1, np.zeros(len(noun), np.bool_)):
        yield Matches(noun[index], adjective, negated, _numbered(DEFINITE, index))


def _object(syntax: Syntax, at: Positions) -> tuple[Positions, Mask]:
    """The position after any determiner, and whether a noun stands alone there."""
    noun = syntax.tokens.skip(at, Kind.DETERMINER)
    return noun, syntax.heads[noun] & ~syntax.tokens.is_word(noun + 1, "of")


def _of_kinds(stance: Stance, attributive: Matches) -> Iterator[Matches]:
    """Adjectives that reach their noun through another: `a lemon is a sour fruit`, `the sour taste of lemons`."""
    syntax, t = stance.syntax, stance.syntax.tokens
    pairs = attributive[~attributive.negated & syntax.heads[attributive.noun]]
    listing = pairs[t.is_word(pairs.noun + 1, "such", "like")]
    at = listing.noun + 2 + t.is_word(listing.noun + 2, "as")
    more = t.has(listing.noun, Kind.PLURAL) & t.is_word(at - 1, "as", "like")
    for _ in range(LONGEST_LIST):
        noun, found = _object(syntax, at[more])
        listing = listing[more]
        yield listing.about(noun, EXAMPLE)[found]
        at = t.skip(t.skip(noun + 1, Kind.COMMA), Kind.CONJUNCTION)
        more = found & (at > noun + 1)

    attribute = t.has(pairs.noun, Kind.ATTRIBUTE)
    owned = pairs[attribute & t.is_word(pairs.noun + 1, "of")]
    noun, found = _object(syntax, owned.noun + 2)
    yield owned.about(noun, ATTRIBUTE_OF)[found]

    article = past(syntax.modifiers, pairs.adjective - 1, -1)
    verb = article - t.has(article, Kind.GENERIC)
    has = attribute & t.is_word(verb, "has", "have")
    is_a = ~attribute & (verb < article) & t.is_word(verb, "is", "are") & (t.view is None)
    is_a &= ~modified(t, pairs.noun) & ~t.is_word(pairs.noun + 1, "of")  # a lemon is a good source of vitamins
    is_a &= ~t.is_word(verb - 1, "which", "that")  # they serve tea, which is a good thing
    for pattern, kept in ((HAS_ATTRIBUTE, has), (DEFINITION, is_a)):
        subjects = syntax.subjects(verb[kept])
        its_verb = verb[kept][subjects.verb]
        stated = ~stance.is_denied(subjects.first, its_verb) & ~stance.is_unreal(its_verb)
        yield pairs[kept][subjects.verb].about(subjects.noun, pattern)[stated]


def _similes(syntax: Syntax) -> Matches:
    """`as sour as a lemon`."""
    t = syntax.tokens
    at = np.flatnonzero(t.is_word(slice(None), "as")) + 1
    at = at[t.has(at, Kind.ADJECTIVE) & t.is_word(at + 1, "as")]
    noun, found = _object(syntax, at + 2)
    opens_clause = t.has(noun + 1, Kind.LINKING | Kind.AUXILIARY) | t.is_tagged(noun + 1, Tag.VERB)
    return Matches.stated(noun, at, SIMILE)[found & ~opens_clause]


def _cues(stance: Stance) -> Iterator[Matches]:
    """`colours such as red` and `red in colour`, which tie an adjective to a relation's name (section 3)."""
    t = stance.syntax.tokens
    attribute = t.where(Kind.ATTRIBUTE)
    noun = attribute[t.is_word(attribute + 1, "such") & t.is_word(attribute + 2, "as")]
    at = noun + 3
    for _ in range(LONGEST_LIST):  # whatever the tagger says: it often takes a colour's name for a noun
        found = t.has(at, Kind.ADJECTIVE) & t.has(at + 1, BREAK | Kind.CONJUNCTION)
        noun, at = noun[found], at[found]
        yield Matches.stated(noun, at, HEARST)
        at = t.skip(t.skip(at + 1, Kind.COMMA), Kind.CONJUNCTION)
    noun = attribute[t.is_word(attribute - 1, "in") & t.has(attribute - 2, Kind.ADJECTIVE)]
    yield Matches.stated(noun, noun - 2, RESPECT)
