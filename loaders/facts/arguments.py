"""The words and short phrases that can fill a pattern's slots, each with a part-of-speech tag.

The 2011 paper runs the Stanford tagger. Here the tags are those of `loaders.corpus.tagger`, as for WebChild.
"""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import polars as pl
from numpy.typing import NDArray

from loaders.corpus.english import Kind, Tag
from loaders.corpus.folding import fold
from loaders.corpus.lookup import KEY_BYTES, Ids, Keys, Positions, word_keys
from loaders.corpus.parallel import ParallelArrays
from loaders.corpus.tagger import tagged
from loaders.corpus.tokens import Mask, Tokens
from loaders.corpus.vocabulary import Vocabulary, vocabulary
from loaders.facts.layout import first_word, last_word, phrase

# Penn's tags. `VB _` is a verb whose object is left out, and `VB NN` a verb with its object: `cut wood`.
_VERBS = ["VB", "VBZ", "VBG", "VBN"]
TAGS = ["NN", "NNS", "NN's", "JJ", *(verb + rest for rest in ("", " _", " NN") for verb in _VERBS)]
NN, NNS, OWNER, JJ, VB, VBZ, VBG, VBN = range(8)
_NO_TAG = -1
_MOST_MODIFIERS = 3  # of a noun, that its argument covers
BOUNDARY = Kind.END | Kind.EDGE
# A `woollen coat` is also read as a `wool coat`.
_MATERIALS = {"wooden": "wood", "woollen": "wool", "woolen": "wool", "silken": "silk", "oaken": "oak"}


@dataclass(frozen=True)
class Arguments(ParallelArrays):
    """An argument covers the tokens from `begin` up to `end`, its modifiers included."""

    concept: Keys
    tag: Positions
    begin: Positions
    end: Positions


def simplified(t: Tokens) -> tuple[Tokens, Mask]:
    """The tokens, tagged, without adverbs and with `bird's` read as `bird`, and which of them are such owners."""
    t = tagged(t)
    adverbs = t.mask(Kind.ADVERB) & (t.mask(Kind.FUNCTION) | t.mask(Tag.ADVERB)) & ~t.mask(Kind.NEGATION)
    t = t.without(np.flatnonzero(adverbs))
    raw = fold(t.text).lower() + bytes(KEY_BYTES)
    data = np.frombuffer(raw, np.uint8)
    quote = np.flatnonzero(data == ord("'"))
    quote = quote[(data[quote + 1] == ord("s")) & (data[quote + 2] == ord(" "))]
    at = t.start.searchsorted(quote) - 1
    at, quote = at[t.ids[at] == 0], quote[t.ids[at] == 0]
    ids, owners = t.ids.copy(), np.zeros(len(t.ids), np.bool_)
    ids[at], owners[at] = t.vocabulary.spelled(word_keys(raw, t.start[at], quote)), True
    return replace(t, ids=ids), owners


def arguments(t: Tokens, owners: Mask) -> tuple[Arguments, Arguments, Arguments]:
    """The arguments in `simplified` tokens, in their order; then the two sides of the pairs that need no pattern.

    Those are the pairs inside a phrase (`sour lemon`), and the neighbours in a list.
    """
    tags = _tags(t, owners)
    usable = _usable(t, tags)
    nominal = np.isin(tags, [NN, NNS, OWNER])
    heads, phrases = _noun_phrases(t, tags, nominal, usable)
    modifiers, modified = _inside_phrases(t, tags, usable, heads, phrases)
    at = np.flatnonzero((tags == JJ) & usable & ~np.roll(nominal | (tags == JJ), -1))
    adjectives = _words(t.lemma(at, "adjective"), tags, at)
    verbs = _verbs(t, tags, np.flatnonzero((tags >= VB) & usable), replace(heads, begin=phrases.begin))
    lists = [_listed(t, phrases), _listed(t, adjectives)]
    every = Arguments.join([*verbs, *(whole for whole, _, _ in lists)])
    return (
        every[every.begin.argsort(kind="stable")],
        Arguments.join([*modifiers, *(earlier for _, earlier, _ in lists)]),
        Arguments.join([*modified, *(later for _, _, later in lists)]),
    )


def _usable(t: Tokens, tags: NDArray[np.int8]) -> Mask:
    """Which tokens can be an argument: no name, no half of a hyphenated word, and no comparative such as `larger`."""
    usable = np.zeros(len(tags), np.bool_)
    at = np.flatnonzero((tags != _NO_TAG) | t.mask(Tag.NAME))
    usable[at] = ~(_names(t, at) | t.has(at - 1, Kind.HYPHEN) | t.has(at + 1, Kind.HYPHEN))
    usable[at] &= (tags[at] != JJ) | (t.lemma(at, "adjective") == t.ids[at])
    return usable


def _noun_phrases(t: Tokens, tags: NDArray[np.int8], nominal: Mask, usable: Mask) -> tuple[Arguments, Arguments]:
    """The head of each noun phrase, and the phrase, whose concept includes a noun before the head: `wine glass`."""
    head = np.flatnonzero(nominal & ~((tags == NN) & np.roll(nominal, -1)))
    head = head[usable[head] & (usable[head - 1] | (tags[head - 1] != NN))]
    begin = head
    for _ in range(_MOST_MODIFIERS):
        begin = begin - np.isin(tags[begin - 1], [JJ, NN])
    heads = _words(t.lemma(head, "noun"), tags, head)
    first = np.where(tags[head - 1] == NN, t.lemma(head - 1, "noun"), 0).astype(np.uint64)
    return heads, Arguments(phrase(first, heads.concept), heads.tag, begin, heads.end)


def _inside_phrases(
    t: Tokens, tags: NDArray[np.int8], usable: Mask, heads: Arguments, phrases: Arguments
) -> tuple[list[Arguments], list[Arguments]]:
    """The nouns, adjectives and materials that modify a noun, and beside each what it modifies."""
    head = heads.begin
    compound = tags[head - 1] == NN
    modifiers, modified = [_words(t.lemma(head - 1, "noun"), tags, head - 1)[compound]], [heads[compound]]
    for distance in (1, 2):
        at = head - compound - distance
        found = (at >= phrases.begin) & (tags[at] == JJ) & usable[at]
        modifiers.append(_words(t.lemma(at[found], "adjective"), tags, at[found]))
        modified.append(replace(phrases[found], begin=at[found] + 1))
    for adjective, material in _MATERIALS.items():
        found = t.is_word(head - 1, adjective)
        at = head[found] - 1
        concept = np.full(len(at), t.vocabulary.id(material), np.uint64)
        modifiers.append(Arguments(concept, np.full(len(at), NN), at, at + 1))
        modified.append(heads[found])
    return modifiers, modified


def _names(t: Tokens, at: Positions) -> Mask:
    """A capital that opens a sentence marks a name too, if the word is mostly a name in this piece."""
    ids, capital, named = t.ids[at], t.capital[at], t.is_name(at)
    balance = np.bincount(ids, named.astype(np.int8) - ~capital)
    return named | capital & (balance[ids] > 0)


def _words(lemmas: Ids, tags: NDArray[np.int8], at: Positions) -> Arguments:
    return Arguments(lemmas.astype(np.uint64), tags[at].astype(np.intp), at, at + 1)


@lru_cache(1)
def _verb_tags(words: Vocabulary) -> NDArray[np.int8]:
    """The tag that each form has if it is a verb, or _NO_TAG."""
    form, verb = pl.col("form"), pl.col("verb")
    tag = (
        pl.when(verb == 0)
        .then(_NO_TAG)
        .when(verb == pl.int_range(pl.len()))
        .then(VB)
        .when(form.str.ends_with("ing"))
        .then(VBG)
        .otherwise(pl.when(form.str.ends_with("s")).then(VBZ).otherwise(VBN))
    )
    return words.table.select(tag).to_series().to_numpy().astype(np.int8)


def _tags(t: Tokens, owners: Mask) -> NDArray[np.int8]:
    """Each token's index in TAGS, or _NO_TAG where WordNet lacks the word in the tagger's part of speech."""
    at = np.flatnonzero(~t.mask(Kind.FUNCTION) & (t.ids != 0))
    nominal = t.is_tagged(at, Tag.NOUN | Tag.MODIFIER | Tag.OWNER) | owners[at]
    noun = nominal & (t.lemma(at, "noun") != 0) & ~t.has(at, Kind.NAME)
    adjective = t.is_tagged(at, Tag.ATTRIBUTIVE | Tag.INNER | Tag.PREDICATIVE) & t.has(at, Kind.PROPERTY)
    adjective |= t.is_tagged(at, Tag.PARTICIPLE) & t.has(at, Kind.ADJECTIVE)
    tests = [noun & owners[at], noun & t.has(at, Kind.PLURAL), noun, adjective, t.is_tagged(at, Tag.VERB)]
    tags = np.full(len(t.ids), _NO_TAG, np.int8)
    tags[at] = np.select(tests, [OWNER, NNS, NN, JJ, _verb_tags(t.vocabulary).take(t.ids[at])], _NO_TAG)
    return tags


def _verbs(t: Tokens, tags: NDArray[np.int8], at: Positions, nouns: Arguments) -> list[Arguments]:
    """Each verb alone, and with its object where that is a noun."""
    verbs = _words(t.lemma(at, "verb"), tags, at)
    beginning = np.full(len(tags), -1)
    beginning[nouns.begin] = np.where(nouns.tag == OWNER, -1, np.arange(len(nouns.tag)))
    following = beginning[t.skip(at + 1, Kind.DETERMINER)]
    found = following >= 0
    transitive = found | t.has(at + 1, Kind.DETERMINER | Kind.PRONOUN) | (t.ids[at + 1] == 0)
    objects = nouns[following[found]]
    concept = phrase(verbs.concept[found], objects.concept)
    return [
        replace(verbs, tag=verbs.tag + len(_VERBS) * transitive),
        Arguments(concept, verbs.tag[found] + 2 * len(_VERBS), at[found], objects.end),
    ]


def _listed(t: Tokens, items: Arguments) -> tuple[Arguments, Arguments, Arguments]:
    """Let each item of `cats, dogs and mice` cover the whole list. Also returns the neighbours in lists."""
    if not len(items.tag):
        return items, items, items
    comma = t.skip(items.end[:-1], Kind.COMMA)
    last = t.is_word(comma, "and", "or")
    # `linked[i]` says that item i + 1 follows item i in a list. A list ends after its `and`, and needs one.
    linked = (comma + last == items.begin[1:]) & (items.begin[1:] > items.end[:-1])
    linked &= ~np.r_[False, linked & last][:-1]
    opens = np.r_[True, ~linked]
    group, first, final = opens.cumsum() - 1, np.flatnonzero(opens), np.flatnonzero(np.r_[~linked, True])
    closed = np.r_[False, linked & last][final][group]
    whole = replace(
        items,
        begin=np.where(closed, items.begin[first][group], items.begin),
        end=np.where(closed, items.end[final][group], items.end),
    )
    earlier = np.flatnonzero(linked & closed[:-1])
    return whole, items[earlier], items[earlier + 1]


def concept_texts(concepts: pl.Series) -> pl.Series:
    """The text of each concept, such as `lemon` or `cut wood`."""
    first, last = (vocabulary().forms(ids) for ids in (first_word(concepts), last_word(concepts)))
    return (first + " " + last).zip_with(first_word(concepts) != 0, last)
