"""What a fact rests on, for people to read."""

import numpy as np
import polars as pl

from kg.facts.assessment import Assessment
from kg.facts.evidence import VARIANTS
from loaders.corpus.lookup import Positions
from loaders.facts.arguments import TAGS
from loaders.facts.contexts import LEFT, RIGHT, field, pattern_text

EXAMPLES = 3
_POS = np.array([{"N": "n", "J": "a", "V": "v"}[tag[0]] for tag in TAGS])


def grounds(assessment: Assessment, candidates: Positions, snippets: pl.DataFrame) -> pl.DataFrame:
    """Each candidate's `count`, best `patterns`, `examples`, their `sources`, and parts of speech.

    `snippets` has extraction's `snippet` and `source` columns. N-grams list the same occurrences under
    several patterns, so only the largest of their counts is added.
    """
    corpus = assessment.corpus
    owner, at, column = corpus.evidence.matches(candidates)
    weight = assessment.patterns.weights[-1][column] * corpus.evidence.matrix.data[at]
    found = corpus.evidence.entries[at].select(
        "row", "count", owner=owner, column=column, weight=weight, ngram=column & 2 > 0
    )
    found = found.filter(pl.col("weight") > 0).sort("owner", "ngram", -pl.col("weight"), "column")
    count, ngram = pl.col("count").cast(pl.Int64), pl.col("ngram")
    found = found.with_columns(count=((count * ~ngram).sum() + (count * ngram).max()).over("owner"))
    found = found.filter(pl.int_range(pl.len()).over("owner") < EXAMPLES)

    columns, place = np.unique(found["column"].to_numpy(), return_inverse=True)
    words, shape = (corpus.patterns[name].to_numpy()[columns // VARIANTS] for name in ("words", "shape"))
    swapped, left, right = columns & 1 == 1, _POS[field(shape, LEFT)], _POS[field(shape, RIGHT)]
    patterns = pl.DataFrame(
        {
            "pattern": list(map(pattern_text, words.tolist(), shape.tolist(), swapped.tolist())),
            "head_pos": np.where(swapped, right, left).tolist(),
            "tail_pos": np.where(swapped, left, right).tolist(),
        },
        dict.fromkeys(["pattern", "head_pos", "tail_pos"], pl.String),
    )
    fresh = pl.col("snippet").is_first_distinct()
    return (
        found.hstack(patterns[place])
        .hstack(snippets[found["row"]])
        .group_by("owner", maintain_order=True)
        .agg(
            pl.col("count", "head_pos", "tail_pos").first(),
            patterns=pl.col("pattern").unique(maintain_order=True),
            examples=pl.col("snippet").filter(fresh),
            sources=pl.col("source").filter(fresh),
        )
        .drop("owner")
    )
