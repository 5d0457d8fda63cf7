"""The pairs of senses that are worth judging whatever the corpus. Nearly all others are not typical."""

import numpy as np
import polars as pl

from kg.properties.critic.lexicon import PAIR, Lexicon
from kg.properties.critic.parameters import COMMON_VALUES, FAMILIAR_LABELS, LEAST_PRIOR, LEAST_STATED
from loaders.support.matrices import Matrix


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

    familiar = labels.filter(pl.len().over("noun") >= FAMILIAR_LABELS)
    uses = np.bincount(familiar.filter(label="T")["adjective"], minlength=len(lexicon.adjectives))
    common = pl.DataFrame({"adjective": np.argsort(-uses, kind="stable")[:COMMON_VALUES]})
    everyday = familiar.select(pl.col("noun").unique()).join(common, how="cross")

    pairs = pl.concat([labels.select(PAIR), glossed.select(PAIR), inferred, everyday]).unique()
    return pairs.sort("adjective", "noun")
