"""The patterns and sentences that a fact rests on, for people to read."""

import numpy as np
import polars as pl

from kg.facts.extraction import Extraction
from kg.facts.parameters import ALL_FOLDS, EXAMPLES
from kg.facts.pattern_vectors import PatternWeights
from kg.facts.snippets import Snippets
from loaders.corpus.lookup import Positions
from loaders.facts import layout
from loaders.facts.contexts import pattern_texts


def best_matches(extraction: Extraction, weights: PatternWeights, candidates: Positions) -> pl.DataFrame:
    """Return each `candidate` that has any, with its `count`, its best `patterns`, and the `places` of their snippets.

    N-grams list the same occurrences under several patterns, so only the largest of their counts is added.
    """
    which, entry, column = extraction.evidence.matches(candidates)
    weight = weights.weight[ALL_FOLDS][column] * extraction.evidence.matrix.data[entry]
    matches = extraction.evidence.entries[entry].select(
        "place", "count", which=which, column=column, weight=weight, ngram=layout.in_ngrams(column)
    )
    matches = matches.filter(pl.col("weight") > 0).sort("which", "ngram", -pl.col("weight"), "column")
    count, ngram = pl.col("count").cast(pl.Int64), pl.col("ngram")
    matches = matches.with_columns(count=((count * ~ngram).sum() + (count * ngram).max()).over("which"))
    matches = matches.filter(pl.int_range(pl.len()).over("which") < EXAMPLES)

    columns, place = np.unique(matches["column"].to_numpy(), return_inverse=True)
    texts = pattern_texts(extraction.patterns[columns], layout.is_swapped(columns))
    return (
        matches.with_columns(texts.gather(place))
        .group_by("which", maintain_order=True)
        .agg(
            pl.col("count").first(),
            patterns=pl.col("pattern").unique(maintain_order=True),
            places="place",
        )
        .select(pl.exclude("which"), candidate=pl.lit(pl.Series(candidates)).gather("which"))
    )


def with_examples(facts: pl.DataFrame, snippets: Snippets) -> pl.DataFrame:
    """Return the facts with the distinct `examples` at their `places`, and the `sources` of those."""
    rows = facts.select("places").with_row_index("fact").explode("places")
    rows = rows.hstack(snippets.at(rows["places"])).unique(["fact", "snippet"], keep="first", maintain_order=True)
    examples = rows.group_by("fact", maintain_order=True).agg(examples="snippet", sources="source")
    return facts.drop("places").hstack(examples.drop("fact"))
