"""The pairs of senses that are worth judging whatever the corpus. Nearly all others are not typical."""

import polars as pl

from kg.properties.critic.lexicon import PAIR, Lexicon
from kg.properties.critic.parameters import FAMILIAR_LABELS, LEAST_PRIOR, LEAST_STATED, OTHER_VALUES, VALUES_OF_THINGS
from loaders.support.matrices import Matrix
from loaders.wordnet.inventory import THINGS, inventory


def proposals(lexicon: Lexicon, labels: pl.DataFrame, noun_graph: Matrix) -> pl.DataFrame:
    """Return the `noun` and `adjective` of each pair that has one of these reasons, sorted by adjective.

    It is labelled, or its adjective is in the noun's gloss. Or the adjective is labelled typical of, or stated in the
    gloss of, an ancestor or a related noun. Or the noun is familiar, and the adjective a common value of such nouns.
    """
    glossed = lexicon.glossed.filter("in_range", pl.col("prior") >= LEAST_PRIOR)
    typical = labels.filter(label="T")
    stated = glossed.filter(pl.col("stated") >= LEAST_STATED).join(labels, PAIR, "anti")
    known = lexicon.matrix(pl.concat([typical.select(PAIR), stated.select(PAIR)]), pl.col("noun") >= 0)
    noun, adjective = ((lexicon.ancestors + noun_graph) @ known).nonzero()
    inferred = pl.DataFrame({"noun": noun, "adjective": adjective}).cast(pl.Int64)

    physical = inventory("n").synsets["lexname"].is_in(THINGS).to_numpy()[labels["noun"]]
    everyday = [_everyday(labels.filter(physical), VALUES_OF_THINGS), _everyday(labels.filter(~physical), OTHER_VALUES)]

    pairs = pl.concat([labels.select(PAIR), glossed.select(PAIR), inferred, *everyday]).unique()
    return pairs.sort("adjective", "noun")


def _everyday(labels: pl.DataFrame, values: int) -> pl.DataFrame:
    """Return each familiar noun among these labels with each of the adjectives that most often suit such nouns."""
    familiar = labels.filter(pl.len().over("noun") >= FAMILIAR_LABELS)
    uses = familiar.filter(label="T").group_by("adjective").len().sort("len", "adjective")
    return familiar.select(pl.col("noun").unique()).join(uses.tail(values).select("adjective"), how="cross")
