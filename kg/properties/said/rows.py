"""What a corpus says, as one row for each pair of words: first scored, then accepted or not."""

import polars as pl

from kg.properties.relations import Schema
from kg.properties.said.parameters import LEAST_SCORE, MANY_MENTIONS
from kg.properties.said.scoring import Judge, scores, with_critic, with_support, with_tallies
from kg.properties.said.senses import with_senses
from kg.properties.said.words import frequent
from kg.safety import harmful_assertions


def scored(candidates: pl.DataFrame, chosen: pl.DataFrame, judge: Judge, schema: Schema) -> pl.DataFrame:
    """Return the scan's candidates with their senses, a `quote` and a `score`. `chosen` is what `likeliest` gives."""
    added = {"noun": dict(schema.nouns), "adjective": dict(schema.adjectives)}
    rows = with_senses(frequent(with_tallies(candidates), added), chosen, added["noun"])
    rows = with_critic(with_support(rows), judge)
    rows = rows.with_columns(
        score=scores(rows).round(3),
        quote=pl.when(pl.col("heard") - pl.col("ngrams") > 0.5).then(pl.col("examples").list.first()),
    )
    rows = rows.rename({"negated": "denied", "group_negated": "group_denied"}, strict=False)
    return rows.drop("patterns", "counts", "mentions", "files", "examples", "sources")


def judged(rows: pl.DataFrame, ranges: pl.DataFrame, schema: Schema) -> pl.DataFrame:
    """Add to `scored` rows their `relation`, by the build's ranges, and whether they are `harmful` or `accepted`.

    A pair that many sentences say is accepted whatever its score: the corpus knows its trade better than WordNet does.
    """
    members = ranges.filter("accepted").sort("score", "relation").unique("synset", keep="last")
    rows = rows.with_columns(
        relation=pl.coalesce(
            pl.col("adjective_synset").replace_strict(members["synset"], members["relation"], default=None),
            pl.col("adjective").replace_strict(dict(schema.adjectives), default=None, return_dtype=pl.String),
        )
    )
    harmful = harmful_assertions(
        rows.select(
            "relation",
            noun=pl.coalesce("noun_synset", "hypernym"),
            adjective="adjective_synset",
            noun_word="noun",
            adjective_word="adjective",
        )
    )
    believed = (pl.col("score") >= LEAST_SCORE) | (pl.col("heard") - pl.col("ngrams") >= MANY_MENTIONS)
    return rows.with_columns(harmful=harmful, accepted=believed & ~harmful)
