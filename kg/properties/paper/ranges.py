"""Populating relation ranges (WebChild, section 3), as published."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from kg.properties.paper.population import Mask, populate_each
from kg.properties.range_seeds import cue_table, cued_words, linked_senses, listed_words
from kg.properties.relations import Relation
from kg.properties.scores import verdicts
from kg.properties.senses import example_senses
from kg.properties.settings import Settings
from kg.properties.subgraphs import Subgraphs
from loaders.candidates.html_tables import table_columns
from loaders.support.matrices import matrix


def score_ranges(graphs: Subgraphs, settings: Settings) -> pl.DataFrame:
    """Return the `verdicts` on adjective senses. A seed is one that both WordNet and the corpus tie to the relation.

    Its rivals in tuning are the senses that WordNet gives another attribute.
    """
    side, relations = graphs.adjectives, settings.schema.relations
    in_wordnet = linked_senses(side, relations) | cued_senses(graphs, relations)
    in_corpus = (cued_words(graphs, relations) > 0) | listed_words(side, relations, table_columns(settings.tables))
    words = in_corpus | (side.prior @ in_wordnet > 0)
    seeds = in_wordnet & (side.prior.T @ in_corpus > 0) | example_senses(relations, graphs.candidates, settings.encoder)
    rivals = side.senses.is_in(side.net.links("ATTRIBUTE")["source"].implode()).to_numpy()[:, None] & ~in_wordnet
    no_words = np.zeros_like(words)
    scores = populate_each(
        graphs.relatedness(side),
        candidates=np.vstack([side.prior.T @ words > 0, words]),
        seeds=np.vstack([seeds, no_words]),
        rivals=np.vstack([rivals, no_words]),
    )
    return verdicts(scores, side.senses, settings.relation_names)


def cued_senses(graphs: Subgraphs, relations: Sequence[Relation]) -> Mask:
    """Return senses x relations: whether the sense's definition has one of the relation's cue words."""
    defined = graphs.gloss_mentions.filter(pl.col("place") != "example")
    found = defined.join(cue_table(relations), left_on="word", right_on="cue")
    names = pl.Series([relation.name for relation in relations])
    return np.asarray(matrix(found["synset"], graphs.adjectives.senses, found["relation"], names).toarray() > 0)
