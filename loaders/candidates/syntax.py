"""What the tags show of a sentence's structure: noun phrases, adverbs and the subjects of verbs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from loaders.corpus.english import DEGREE_PHRASES, DENYING_PHRASES, Kind, Tag
from loaders.corpus.lookup import Positions
from loaders.corpus.parallel import ParallelArrays
from loaders.corpus.tokens import Mask, Tokens

LONGEST_RUN = 8  # tokens that one step passes over; longer runs of modifiers are seldom sentences
LONGEST_LIST = 4  # items of a list, and phrases after a subject, that are followed
BREAK = Kind.END | Kind.EDGE | Kind.PUNCTUATION | Kind.COMMA

_NOMINAL = Tag.NOUN | Tag.MODIFIER
_PREMODIFIER = Tag.MODIFIER | Tag.ATTRIBUTIVE | Tag.INNER | Tag.PARTICIPLE | Tag.NAME | Tag.NUMBER
_RAISING = "seem seems seemed appear appears appeared tend tends tended proved"  # lemons `tend` to be sour
_QUANTITIES = "lot lots number couple majority rest kind kinds sort sorts type types pair plenty"
_REPORTING = """mean means meant show shows showed suggest suggests note notice noticed find found realize realized
    realise realised learn learned assume guess suppose agree agreed claim claims claimed admit feel felt plus"""
_SPEAKERS = "i we you they he she"
_SINGULAR_VERBS = "is was isn't wasn't isnt wasnt"


def past(run: Mask, at: Positions, step: int = 1) -> Positions:
    """Move each position on, or back if `step` is -1, to the first token that is not in `run`."""
    at, moving = at.copy(), np.flatnonzero(run.take(at))
    for _ in range(LONGEST_RUN):
        if not len(moving):
            break
        at[moving] = moved = at.take(moving) + step
        moving = moving[run.take(moved)]
    return at


@dataclass(frozen=True)
class Subjects(ParallelArrays):
    """One row for each subject of a verb. A generic subject is a whole kind: `lemons`, `a lemon`."""

    verb: Positions  # an index into the verbs that were asked about
    noun: Positions
    first: Positions  # the first token of the noun's phrase
    generic: Mask


@dataclass(frozen=True)
class Syntax:
    """Questions about tagged tokens. Each property is a mask over all of them."""

    tokens: Tokens

    def _phrases(self, phrases: list[str]) -> Mask:
        """The tokens of every occurrence of these phrases."""
        t, found = self.tokens, np.zeros(len(self.tokens.ids), np.bool_)
        for words in map(str.split, phrases):
            at = np.flatnonzero(t.is_word(slice(None), words[-1]))
            for distance, word in enumerate(reversed(words[:-1]), 1):
                at = at[t.is_word(at - distance, word)]
            found[at[:, None] - np.arange(len(words))] = True
        return found

    @cached_property
    def denials(self) -> Mask:
        """`not`, `never` and `no longer`, but not `not only`."""
        return (self.tokens.mask(Kind.NEGATION) | self._phrases(DENYING_PHRASES)) & ~self._phrases(
            ["not only", "not just"]
        )

    @cached_property
    def shades(self) -> Mask:
        """Adjectives that only grade the next one: `dark` green, `super` salty."""
        t = self.tokens
        found, at = t.mask(Kind.SHADE), t.where(Kind.SHADE)
        found[at] = t.has(at + 1, Kind.ADJECTIVE) & ~t.is_tagged(at + 1, _NOMINAL | Tag.VERB | Tag.PARTICIPLE)
        return found

    @cached_property
    def adverbs(self) -> Mask:
        """What may stand between a verb and its adjective: `very`, `not`, `a bit`, and the `dark` of `dark green`."""
        t = self.tokens
        found = t.mask(Tag.ADVERB) | t.mask(Kind.ADVERB | Kind.NEGATION) & ~t.mask(Tag.PREDICATIVE)
        last = np.flatnonzero(found & t.mask(Kind.ADJECTIVE))
        found[last[t.has(last + 1, BREAK)]] = False  # the tagger's doubt in `it is pretty.`
        degree = t.where(Tag.PREDICATIVE) - 1
        coined = (t.ids[degree] == 0) & t.has(degree - 1, Kind.LINKING) & ~t.is_tagged(degree, Tag.NUMBER | Tag.NAME)
        found[degree[t.is_word(degree, "as", "that") | coined]] = True  # not `that` good, is `sooo` good
        found |= self.denials | self.shades | self._phrases(DEGREE_PHRASES)
        return found & ~t.mask(Kind.LINKING | Kind.AUXILIARY)

    @cached_property
    def heads(self) -> Mask:
        """The last noun of each noun phrase."""
        t = self.tokens
        continued = t.mask(_NOMINAL | _PREMODIFIER) | t.mask(Kind.HYPHEN | Kind.CONJUNCTION)
        found = t.mask(Tag.NOUN) | t.mask(Tag.MODIFIER) & ~np.roll(continued, -1)
        at = t.where(Kind.LINKING) - 1  # whatever its tag, `back` is a noun in `the back is open`
        after_determiner = t.has(at - 1, Kind.DETERMINER) & t.has(at + 1, Kind.FUNCTION) & ~t.capitalised[at]
        found[at[after_determiner & t.has(at, Kind.NOUN)]] = True
        return found

    @cached_property
    def attributives(self) -> Positions:
        """The adjectives and participles before a noun, with one that opens their list: `sweet`, juicy peaches."""
        t = self.tokens
        found, at = t.mask(Tag.ATTRIBUTIVE | Tag.INNER | Tag.PARTICIPLE), t.where(Tag.PREDICATIVE)
        leads = t.has(at + 1, Kind.COMMA) & found[at + 2] | self.heads[at + 1]
        before = past(self.adverbs, at - 1, -1)
        found[at[leads & ~t.has(before, Kind.LINKING | Kind.COMMA | Kind.PRONOUN) & ~self.heads[before]]] = True
        return np.flatnonzero(found)

    @cached_property
    def modifiers(self) -> Mask:
        """What may stand between a determiner and its noun, with the commas, hyphens and adverbs among them."""
        t = self.tokens
        found = t.mask(_PREMODIFIER) & ~self.heads
        hyphen = t.where(Kind.HYPHEN)
        found[hyphen] = found[hyphen - 1] = True
        adjective = self.attributives
        found[adjective] = True
        adverb = adjective[t.has(adjective - 1, Kind.ADVERB) | t.is_tagged(adjective - 1, Tag.ADVERB)] - 1
        found[adverb] = True
        link = t.skip(t.skip(adjective + 1, Kind.COMMA), Kind.CONJUNCTION)
        listed = (link > adjective + 1) & found[link] & ~t.is_tagged(link, Tag.NAME | Tag.NUMBER)
        found[adjective[listed] + 1] = found[link[listed] - 1] = True
        return found & ~t.mask(Kind.END | Kind.EDGE)

    @cached_property
    def determiners(self) -> Mask:
        """`the`, `every`, and an owner: `the hotel's`."""
        return self.tokens.mask(Kind.DETERMINER) | self.tokens.mask(Tag.OWNER)

    @cached_property
    def auxiliaries(self) -> Mask:
        """What may stand between a subject and its verb: `have always`, `do not`, `tend to`."""
        t = self.tokens
        found = self.adverbs | t.mask(Kind.AUXILIARY)
        comma = t.where(Kind.COMMA)
        aside = comma[found[comma + 1] & t.has(comma + 2, Kind.COMMA) | t.is_word(comma + 1, "however")]
        found[aside[:, None] + np.arange(3)] = True  # `, however,`
        to = np.flatnonzero(t.is_word(slice(None), "to"))
        to = to[t.is_word(to - 1, *_RAISING.split())]
        found[to] = found[to - 1] = True
        return found

    def first(self, noun: Positions) -> Positions:
        """The first token of each noun's phrase."""
        t = self.tokens
        first = past(self.determiners, past(self.modifiers, noun - 1, -1), -1) + 1
        owned = t.is_tagged(first, Tag.OWNER)
        first[owned] = past(self.determiners, past(self.modifiers, first[owned] - 1, -1), -1) + 1
        demonstrative = t.is_word(first - 1, "that") & t.has(first - 2, Kind.PREPOSITION) & ~self.determiners[first]
        first -= demonstrative  # in `that` room
        return first

    def subjects(self, verb: Positions) -> Subjects:
        """The common nouns that are the subjects of the verbs at these positions."""
        t = self.tokens
        before = self._before_brackets(past(self.auxiliaries, self._sharing_subject(verb) - 1, -1))
        found = [self._antecedents(before), *self._in_clause(self._before_clause(before, verb))]
        subjects = Subjects.join(found)
        disagrees = t.has(subjects.noun, Kind.PLURAL) & t.is_word(verb[subjects.verb], *_SINGULAR_VERBS.split())
        return subjects[self.heads[subjects.noun] & ~disagrees]

    @cached_property
    def _verbs_and_ends(self) -> Positions:
        return np.flatnonzero(self.tokens.mask(Tag.VERB) | self.tokens.mask(Kind.LINKING | Kind.END | Kind.EDGE))

    @cached_property
    def _brackets_and_ends(self) -> Positions:
        return np.flatnonzero(self.tokens.is_word(slice(None), "(") | self.tokens.mask(Kind.END | Kind.EDGE))

    def _sharing_subject(self, verb: Positions) -> Positions:
        """For `is` in `the top fits and is soft`, the earlier verb; for any other verb, itself."""
        t = self.tokens
        joined = t.has(past(self.auxiliaries, verb - 1, -1), Kind.CONJUNCTION)
        earlier = self._verbs_and_ends[self._verbs_and_ends.searchsorted(verb) - 1]
        return np.where(joined & ~t.has(earlier, Kind.END | Kind.EDGE), earlier, verb)

    def _before_brackets(self, at: Positions) -> Positions:
        """Move back from a closing bracket to the word before the opening one: `the soup (a bisque) was`."""
        t = self.tokens
        opening = self._brackets_and_ends[self._brackets_and_ends.searchsorted(at) - 1]
        return np.where(t.is_word(at, ")") & t.is_word(opening, "("), opening - 1, at)

    def _antecedents(self, pronoun: Positions) -> Subjects:
        """`soup` in `soup that is hot`. Such a clause picks some soup out, so it is never generic."""
        t = self.tokens
        verb = np.flatnonzero(t.is_word(pronoun, "that", "which", "who"))
        pronoun = pronoun[verb]
        noun = pronoun - 1 - (t.is_word(pronoun - 1, ",", "(") & ~t.is_word(pronoun, "that"))
        disagrees = ~t.has(noun, Kind.PLURAL) & t.is_word(pronoun + 1, "are", "were")
        return Subjects(verb, noun, self.first(noun), np.zeros(len(verb), np.bool_))[~disagrees]

    def _before_clause(self, before: Positions, verb: Positions) -> Positions:
        """Move back from `ordered` to `soup` in `the soup that we ordered was cold` and in `the soup ordered was`."""
        t = self.tokens
        last = t.skip(before, Kind.PREPOSITION, step=-1)
        pronoun = past(self.auxiliaries, last - t.is_tagged(last, Tag.VERB), -1)
        has_verb = (pronoun < last) | t.is_word(verb - 1, "had") & ~t.is_word(verb, "been")
        noun = pronoun - 1 - t.is_word(pronoun - 1, "that", "which")
        participle = t.is_tagged(before, Tag.VERB) & self.heads[before - 1] & (t.lemma(before, "noun") == 0)
        return np.where(has_verb & t.is_word(pronoun, *_SPEAKERS.split()), noun, before - participle)

    def _governor(self, noun: Positions) -> Positions:
        """`kettle` for `corner` in `the kettle in the corner` or `the kettle that I put in the corner`.

        A noun that neither a preposition nor a relative clause leads to is its own governor.
        """
        t, noun, moving = self.tokens, noun.copy(), np.arange(len(noun))
        for _ in range(LONGEST_LIST):
            link = self.first(noun[moving]) - 1
            preposition = t.has(link, Kind.PREPOSITION) & ~self._is_quantity(link)
            verb = link - preposition
            outer = self._before_relative(verb)
            has_pronoun = t.is_word(outer + 1, "that", "which", "who") & ~t.has(verb, Kind.OPENER)
            in_clause = t.is_tagged(verb, Tag.VERB) & (preposition | has_pronoun)
            outer = np.where(in_clause, outer, verb)
            governed = (preposition | in_clause) & t.is_tagged(outer, _NOMINAL | Tag.NAME)
            moving = moving[governed]
            noun[moving] = outer[governed]
        return noun

    def _before_relative(self, verb: Positions) -> Positions:
        """`kettle` for `put` in `the kettle that I have put`, `the kettle I put` and `the kettle put`."""
        t = self.tokens
        before = past(self.auxiliaries, verb - 1, -1)
        before -= t.is_word(before, *_SPEAKERS.split())
        before -= t.is_word(before, "that", "which", "who")
        return before

    def _is_quantity(self, preposition: Positions) -> Mask:
        """Whether this is the `of` in `a lot of`."""
        return self.tokens.is_word(preposition, "of") & self.tokens.is_word(preposition - 1, *_QUANTITIES.split())

    def _in_clause(self, last: Positions) -> Iterator[Subjects]:
        """The subjects that end at `last` and open a clause, which `lemons` in `eating lemons is fun` does not."""
        t = self.tokens
        pronoun = t.is_word(last, "this", "it", "them", "these", "me", "us") & t.has(last - 1, Kind.PREPOSITION)
        verb = np.flatnonzero(t.is_tagged(last, _NOMINAL | Tag.NAME | Tag.NUMBER) | self.heads[last] | pronoun)
        last = last[verb]
        noun = self._governor(last)
        # In `the view of the lake and the city`, the list is inside the subject.
        conjunction = self.first(noun) - 1
        outer = self._governor(conjunction - 1)
        inside = t.is_word(conjunction, "and", "or") & self.heads[conjunction - 1] & (outer < conjunction - 1)
        inside &= self._opens_clause(outer) & (self.determiners[self.first(outer)] | ~self.determiners[conjunction + 1])
        noun = np.where(inside, outer, noun)
        subjects = self._subjects(verb, noun, noun == last)
        before = subjects.first - 1
        speaker = past(self.auxiliaries, before - 1, -1)
        reported = t.is_word(speaker, *_SPEAKERS.split())  # `I noticed the soup was cold`
        reported |= t.is_word(before, *_REPORTING.split())
        after_verb = t.is_tagged(before, Tag.VERB) | t.has(before, Kind.LINKING)
        is_object = t.has(before, Kind.PREPOSITION) | after_verb & ~reported
        as_if = t.is_word(before, "like") & t.has(before - 1, Kind.LINKING)  # `it felt like the bed was wet`
        yield subjects[~is_object | as_if | t.has(before, Kind.OPENER)]

        listed = t.is_word(before, "and", "or", "nor")
        for _ in range(LONGEST_LIST):  # `the cider and the porridge`, but not `great cider, and the porridge`
            later = subjects[listed]
            noun = later.first - 2
            subjects = self._subjects(later.verb, noun, later.generic)
            alike = self.determiners[subjects.first] | ~self.determiners[later.first]
            listed = self.heads[noun] & alike & self._opens_clause(noun)
            yield subjects[listed]
            listed &= t.has(subjects.first - 1, Kind.COMMA)

    def _opens_clause(self, noun: Positions) -> Mask:
        return self.tokens.has(self.first(noun) - 1, BREAK | Kind.OPENER)

    def _subjects(self, verb: Positions, noun: Positions, unrestricted: Mask) -> Subjects:
        t, first = self.tokens, self.first(noun)
        whole_kind = (first == noun) | (first == noun - 1) & t.has(first, Kind.GENERIC)
        alone = ~t.has(noun + 1, Kind.PRONOUN) & ~t.is_word(noun + 1, "that")
        return Subjects(
            verb,
            noun,
            first,
            unrestricted & whole_kind & alone & ~t.is_word(first - 1, "when", "once", "until", "till"),
        )
