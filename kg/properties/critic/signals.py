"""What the critic's trees are told about a pair of senses. No signal comes from a corpus."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kg.properties.critic.lexicon import PAIR, Lexicon, one_hot, principal
from kg.properties.critic.parameters import ADJECTIVE_AXES, NOUN_AXES
from loaders.meaning.descriptions import OF_THE_THING
from loaders.support.matrices import Matrix, cells, products, unit
from loaders.wordnet.inventory import Inventory, inventory

Named = Iterator[tuple[str, pl.Series | NDArray[Any]]]


def table(group: str, signals: Named) -> pl.DataFrame:
    """Return a column `group: name` for each signal."""
    columns = pl.DataFrame([pl.Series(f"{group}: {name}", values) for name, values in signals])
    return columns.with_columns(pl.exclude(pl.UInt8).cast(pl.Float32))


def noun_traits(lexicon: Lexicon) -> Named:
    """Yield what kind of sense each noun is."""
    nouns = inventory("n")
    yield "class", nouns.synsets["lexname"].rank("dense").cast(pl.UInt8)
    yield "depth", lexicon.ancestors.sum(axis=1)
    yield "kinds", lexicon.ancestors.sum(axis=0)
    yield "taxon", nouns.under(["taxonomic_group#n#1"])
    yield "gloss length", nouns.synsets["gloss"].str.len_chars()
    yield from _usage(nouns)
    for axis, values in enumerate(principal(lexicon.nouns, NOUN_AXES).T):
        yield f"axis {axis}", values


def adjective_traits(lexicon: Lexicon) -> Named:
    """Yield what kind of sense each adjective is."""
    adjectives = inventory("a")
    yield "relation", lexicon.relations
    yield "satellite", adjectives.synsets["satellite"]
    yield "glosses", lexicon.matrix(lexicon.glossed, pl.col("stated")).sum(axis=0)
    yield "antonyms", lexicon.antonyms.sum(axis=1)
    yield from _usage(adjectives)
    for axis, values in enumerate(principal(lexicon.adjectives, ADJECTIVE_AXES).T):
        yield f"axis {axis}", values


def _usage(side: Inventory) -> Named:
    yield "usual sense", side.prior.max(axis=0).toarray()
    yield "tagged", familiarity(side.pos)


@cache
def familiarity(pos: str) -> np.typing.NDArray[np.float64]:
    """Return how often each sense is met: its count in SemCor, and its share of its words' uses in all glosses."""
    side = inventory(pos)
    tagged = side.net.senses.group_by("synset").agg(pl.sum("tagged"))
    used = side.net.synsets["gloss"].str.extract_all("[a-z]+").explode().value_counts()
    in_glosses = side.words.replace_strict(*used, default=0).to_numpy() @ side.prior
    return np.asarray(side.senses.replace_strict(*tagged, default=0).to_numpy() + in_glosses)


def gloss_signals(lexicon: Lexicon, pairs: pl.DataFrame) -> Named:
    """Yield what the glosses of the noun and of its relatives say of the adjective, its synonyms and its opposites."""
    noun, adjective = (pairs[name].to_numpy() for name in PAIR)
    own = pairs.select(PAIR).join(lexicon.glossed, PAIR, "left", maintain_order="left")
    yield "role", own["role"].to_physical().cast(pl.Float32)
    for name in ("place", "hedged", "shades", "prior", "number", "head_similarity", "head_above"):
        yield name, own[name]
    stated = lexicon.matrix(lexicon.glossed, pl.col("stated"))
    defining = lexicon.matrix(
        lexicon.glossed, pl.col("role").is_in(OF_THE_THING) & ~pl.col("shades") & ~pl.col("hedged")
    )
    anywhere = lexicon.matrix(lexicon.glossed, pl.col("prior"))
    yield "synonym", cells(stated @ lexicon.synonyms.T, noun, adjective)
    yield "synonym anywhere", cells(anywhere @ lexicon.synonyms.T, noun, adjective)
    yield "opposite", cells(anywhere @ lexicon.antonyms, noun, adjective)
    yield (
        "rivals",
        cells(lexicon.by_relation(anywhere), noun, lexicon.relations[adjective]) - cells(anywhere, noun, adjective),
    )
    yield "of ancestors", products(lexicon.ancestors, stated, noun, adjective)
    yield "defines ancestors", products(lexicon.ancestors, defining, noun, adjective)
    yield "opposite of ancestors", products(lexicon.ancestors, stated @ lexicon.antonyms, noun, adjective)
    yield "of kinds", products(Matrix(unit(lexicon.ancestors.T.tocsr(), "l1")), stated, noun, adjective)


def meaning_signals(lexicon: Lexicon, pairs: pl.DataFrame) -> Named:
    """Yield how near the noun's gloss lies to the adjective's, and to its opposite's (Grand et al. 2022)."""
    noun, adjective = (pairs[name].to_numpy() for name in PAIR)
    own, opposite = (unit(kin @ lexicon.adjectives) for kin in (lexicon.synonyms, lexicon.antonyms))
    yield "cosine", products(lexicon.gloss_vectors, lexicon.adjectives.T, noun, adjective)
    yield "axis", products(lexicon.gloss_vectors, (own - opposite).T, noun, adjective)


def label_signals(lexicon: Lexicon, labels: pl.DataFrame, pairs: pl.DataFrame) -> Named:
    """Yield how the adjective is labelled: overall, in the noun's class, and for the noun's ancestors.

    Each share starts from one label that is split evenly among the three.
    """
    noun, adjective = (pairs[name].to_numpy() for name in PAIR)
    lexname = inventory("n").synsets["lexname"].rank("dense").to_numpy()
    classes = one_hot(lexname)
    every = lexicon.matrix(labels, pl.col("label").is_not_null())
    for name in "TPW":
        marks = lexicon.matrix(labels, pl.col("label") == name)
        yield f"{name} of adjective", ((marks.sum(axis=0) + 1 / 3) / (every.sum(axis=0) + 1))[adjective]
        in_class = [
            cells(Matrix(classes.T @ each @ lexicon.synonyms.T), lexname[noun], adjective) for each in (marks, every)
        ]
        yield f"{name} in class", (in_class[0] + 1 / 3) / (in_class[1] + 1)
        yield f"{name} of ancestors", products(lexicon.ancestors, marks @ lexicon.synonyms.T, noun, adjective)
        yield f"{name} of opposite", cells(marks @ lexicon.antonyms, noun, adjective)
