"""WordNet's glosses as a corpus in which one sense is known (WebChild, section 4: semi-disambiguated assertions)."""

from functools import cache

import numpy as np
import polars as pl

from loaders.candidates.templates import match
from loaders.corpus.english import Kind
from loaders.corpus.tokens import MARGIN, Tokens, tokenize
from loaders.corpus.vocabulary import vocabulary
from loaders.wordnet.database import wordnet

_WITHOUT = "lacking", "without", "no", "non", "nor", "than"
_CLAUSES = "with", "having", "lacking", "that", "which", "whose", "in", "for", "from", "resembling", "bearing"
_CLASSIFIERS = "kind type variety species genus group member piece form number class sort"


@cache
def terms() -> pl.DataFrame:
    """The content words of each definition, as `synset`, `word` and `pos`.

    `defining` marks those up to the end of the first noun phrase: `yellow oval fruit` with juicy flesh.
    """
    t, owner = gloss_tokens(wordnet().synsets["gloss"].str.replace(r"^\([^)]*\) *", ""))
    every = np.arange(2, len(t.ids) - 2)
    at = every[t.has(every, Kind.NOUN | Kind.ADJECTIVE | Kind.VERB)]
    modifies = t.has(at + 1, Kind.NOUN | Kind.ADJECTIVE | Kind.CONJUNCTION | Kind.COMMA) | ~t.has(at, Kind.MOSTLY_NOUN)
    adjective, noun = t.has(at, Kind.ADJECTIVE) & modifies, t.has(at, Kind.NOUN)
    lemma = np.select([adjective, noun], [t.lemma(at, "adjective"), t.lemma(at, "noun")], t.lemma(at, "verb"))
    goes_on = t.has(at + 1, Kind.NOUN | Kind.ADJECTIVE | Kind.HYPHEN) | t.is_word(at, *_CLASSIFIERS.split())
    # Not `non-toxic`, nor `lacking a permanent woody stem`, nor the halves of `large-leaved`, nor `composed of`.
    before = t.skip(t.skip(at - 1, Kind.ADJECTIVE | Kind.ADVERB, 2, -1), Kind.DETERMINER, step=-1)
    lacked = t.is_word(at, "lacking") | np.any([t.is_word(i, *_WITHOUT) for i in (at - 1, at - 2, before)], axis=0)
    negated = t.has(t.skip(at - 1, Kind.ADVERB | Kind.HYPHEN, step=-1), Kind.NEGATION)
    half = t.has(at - 1, Kind.HYPHEN) | t.has(at + 1, Kind.HYPHEN)
    verbal = t.has(at, Kind.VERB) & t.has(t.skip(at + 1, Kind.ADVERB), Kind.PREPOSITION)
    words = pl.DataFrame(
        {
            "synset": wordnet().synsets["id"].gather(owner[at]),
            "word": vocabulary().forms(pl.Series(lemma)),
            "pos": np.select([adjective, noun], ["a", "n"], "v"),
            "head": noun & ~adjective & ~goes_on | t.is_word(at + 1, *_CLAUSES),
        }
    )
    defining = (pl.col("head").cum_sum() - pl.col("head")).over("synset") == 0
    return words.select(pl.exclude("head"), defining=defining).filter(~(adjective & (lacked | half | verbal) | negated))


@cache
def mentions() -> pl.DataFrame:
    """Adjectives in the glosses of noun senses, and nouns in those of adjective senses.

    `place` is "defining", "definition" (further on), or "example" where the word is paired with the sense itself.
    """
    other = pl.col("synset").str.slice(-1).replace_strict({"n": "a", "a": "n"}, default=None)
    place = pl.when("defining").then(pl.lit("defining")).otherwise(pl.lit("definition"))
    defined = terms().filter(pl.col("pos") == other).select("synset", "word", "pos", place=place)
    pairs = _example_pairs()
    exemplified = [
        pairs.join(wordnet().senses.filter(pos=own[0]), left_on=["synset", own], right_on=["synset", "word"]).select(
            "synset", word=partner, pos=pl.lit(partner[0]), place=pl.lit("example")
        )
        for own, partner in (("noun", "adjective"), ("adjective", "noun"))
    ]
    return pl.concat([defined, *exemplified]).unique().sort(pl.all())


def _example_pairs() -> pl.DataFrame:
    """The noun-adjective pairs in each synset's example phrases."""
    examples = wordnet().synsets.select("id", "examples").explode("examples").drop_nulls()
    t, owner = gloss_tokens(examples["examples"])
    found = match(t)
    found = found[~found.negated]
    return pl.DataFrame(
        {
            "synset": examples["id"].gather(owner[found.noun]),
            "noun": vocabulary().forms(pl.Series(t.lemma(found.noun, "noun"))),
            "adjective": vocabulary().forms(pl.Series(t.lemma(found.adjective, "adjective"))),
        }
    )


def gloss_tokens(texts: pl.Series) -> tuple[Tokens, np.typing.NDArray[np.intp]]:
    """The tokens of all the texts, and for each token the text that it is in."""
    tokens = tokenize(texts.str.join("\n\n").item(), vocabulary())
    ends = MARGIN + (texts.str.len_chars() + 2).cum_sum().to_numpy()
    return tokens, ends.searchsorted(tokens.start, side="right")
