"""Populating relation domains (WebChild, section 4), as published."""

import numpy as np
import polars as pl

from kg.properties.paper.population import populate_each
from kg.properties.scores import membership, verdicts
from kg.properties.subgraphs import Subgraphs
from loaders.support.matrices import matrix


def score_domains(graphs: Subgraphs, ranges: pl.DataFrame, relations: list[str]) -> pl.DataFrame:
    """Return the `verdicts` on noun senses.

    A seed pairs an adjective of one relation with a noun that has one sense, or whose gloss has the adjective. The
    rivals in tuning are the senses that are seeds of other relations only.
    """
    nouns, adjectives, pairs, glosses = graphs.nouns, graphs.adjectives, graphs.candidates, graphs.gloss_mentions
    in_range = membership(ranges, adjectives.senses, relations)
    possible = (adjectives.prior @ in_range).toarray() > 0  # adjective words x relations
    certain = possible & (possible.sum(axis=1, keepdims=True) == 1)

    stated = matrix(pairs["noun"], nouns.words, pairs["adjective"], adjectives.words, pairs["stated"])
    in_noun_gloss = matrix(glosses["synset"], nouns.senses, glosses["word"], adjectives.words)
    in_adjective_gloss = (
        matrix(glosses["word"], nouns.words, glosses["synset"], adjectives.senses) @ in_range
    ).toarray()
    words = stated @ possible + in_adjective_gloss > 0
    unambiguous = (np.diff(nouns.prior.indptr) == 1)[:, None] & (stated @ certain + in_adjective_gloss > 0)
    seeds = nouns.prior.T @ unambiguous + in_noun_gloss @ certain > 0

    no_words = np.zeros_like(words)
    scores = populate_each(
        graphs.relatedness(nouns),
        candidates=np.vstack([nouns.prior.T @ words + in_noun_gloss @ possible > 0, words]),
        seeds=np.vstack([seeds, no_words]),
        rivals=np.vstack([seeds.any(axis=1, keepdims=True) & ~seeds, no_words]),
    )
    return verdicts(scores, nouns.senses, relations)
