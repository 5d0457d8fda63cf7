"""WordNet's glosses as a corpus in which one sense is known (WebChild, section 4: semi-disambiguated assertions)."""

from functools import cache

import numpy as np
import polars as pl

from loaders.candidates.templates import match
from loaders.corpus.english import Kind
from loaders.corpus.vocabulary import vocabulary
from loaders.meaning.descriptions import descriptions, gloss_tokens
from loaders.support.checkpoints import cached_table, code_fingerprint
from loaders.wordnet.database import wordnet

_WITHOUT = "lacking", "without", "no", "non", "nor", "than"


@cache
def terms() -> pl.DataFrame:
    """Return the content words of each definition, as `synset`, `word` and `pos`, apart from those that it denies."""
    t, owner = gloss_tokens(wordnet().synsets["gloss"].str.replace(r"^\([^)]*\) *", ""))
    every = np.arange(2, len(t.ids) - 2)
    at = every[t.has(every, Kind.NOUN | Kind.ADJECTIVE | Kind.VERB)]
    modifies = t.has(at + 1, Kind.NOUN | Kind.ADJECTIVE | Kind.CONJUNCTION | Kind.COMMA) | ~t.has(at, Kind.MOSTLY_NOUN)
    adjective, noun = t.has(at, Kind.ADJECTIVE) & modifies, t.has(at, Kind.NOUN)
    lemma = np.select([adjective, noun], [t.lemma(at, "adjective"), t.lemma(at, "noun")], t.lemma(at, "verb"))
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
        }
    )
    return words.filter(~(adjective & (lacked | half | verbal) | negated))


@cache
def mentions() -> pl.DataFrame:
    """Return the adjectives in the glosses of noun senses, and the nouns in those of adjective senses.

    The columns are `synset`, `word`, its `pos`, and its `place`: "defining" for an adjective of the noun's own kind,
    "definition" for any other word of a definition, or "example" where an example pairs it with the sense itself.
    """
    return cached_table(f"mentions-{code_fingerprint('loaders')}", _mentions)


def _mentions() -> pl.DataFrame:
    place = pl.when(role="kind").then(pl.lit("defining")).otherwise(pl.lit("definition"))
    of_nouns = descriptions().filter(~pl.col("shades")).select("synset", "word", pos=pl.lit("a"), place=place)
    of_adjectives = (
        terms().filter(pl.col("synset").str.ends_with("a"), pos="n").with_columns(place=pl.lit("definition"))
    )
    pairs = _example_pairs()
    exemplified = [
        pairs.join(wordnet().senses.filter(pos=own[0]), left_on=["synset", own], right_on=["synset", "word"]).select(
            "synset", word=partner, pos=pl.lit(partner[0]), place=pl.lit("example")
        )
        for own, partner in (("noun", "adjective"), ("adjective", "noun"))
    ]
    return pl.concat([of_nouns, of_adjectives, *exemplified]).unique().sort(pl.all())


def _example_pairs() -> pl.DataFrame:
    """Return the noun-adjective pairs in each synset's example phrases."""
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
