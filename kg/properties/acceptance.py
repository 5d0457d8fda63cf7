"""From scores to what is published: the least score, the safety rule, and the triples in the user's file."""

from collections.abc import Sequence
from dataclasses import replace

import polars as pl

from kg.common.named import senses_of
from kg.properties.relations import Triple
from kg.properties.scores import KEY, Scores
from kg.properties.settings import Settings
from kg.safety import harmful_assertions, withheld

JUST_IN = 0.501  # the least score of three decimals at which a label beats the dummy


def accept(scores: Scores, settings: Settings) -> Scores:
    """Return the scores with `accepted` on each assertion, and with ranges and domains that cover those accepted."""
    least = JUST_IN if settings.method == "paper" else settings.min_score
    harmless = ~harmful_assertions(scores.assertions)
    rows = scores.assertions.with_columns(accepted=(pl.col("score") >= least) & harmless)
    rows = overruled(rows, scores.ranges, settings.schema.blocked, settings.schema.asserted)
    ranges, domains = members(scores.ranges, rows, "adjective"), members(scores.domains, rows, "noun")
    return replace(scores, ranges=ranges, domains=domains, assertions=rows)


def overruled(
    rows: pl.DataFrame, ranges: pl.DataFrame, blocked: Sequence[Triple], asserted: Sequence[Triple]
) -> pl.DataFrame:
    """Return the rows with the user's triples accepted or rejected, and a column `asserted`.

    A blocked word covers all its senses, and an asserted one means its best-supported sense.
    """
    if not blocked and not asserted:
        return rows.with_columns(asserted=pl.lit(None, pl.Boolean))
    schema = dict.fromkeys(KEY, pl.String)

    def readings(triples: Sequence[Triple]) -> pl.DataFrame:
        found = [
            (relation, n, a, number)
            for number, (noun, relation, adjective) in enumerate(triples)
            for n in senses_of(noun, "n")
            for a in senses_of(adjective, "a")
        ]
        return pl.DataFrame(found, {**schema, "triple": pl.Int64}, orient="row")

    fits = ranges.select("relation", adjective="synset", fit="accepted")
    sure = (
        readings(asserted)
        .join(rows, KEY, "left", maintain_order="left")
        .join(fits, ["relation", "adjective"], "left", maintain_order="left")
        .sort("score", "fit", descending=True, nulls_last=True, maintain_order=True)
        .unique("triple", keep="first")
        .unique(KEY)
        .drop("triple", "fit")
        .with_columns(pl.col("count", "patterns", "files").fill_null(0), pl.col("salience").fill_null(0.5))
        .with_columns(score=1.0, inferred=False, accepted=True, asserted=True)
    )
    rows = pl.concat([rows.join(sure, KEY, "anti", maintain_order="left"), sure.sort(KEY)], how="diagonal_relaxed")
    stopped = readings(blocked).select(*KEY, blocked=True).unique()
    rows = rows.join(stopped, KEY, "left", maintain_order="left").with_columns(
        pl.col("accepted") & pl.col("blocked").is_null()
    )
    return rows.drop("blocked")


def members(verdicts: pl.DataFrame, assertions: pl.DataFrame, end: str) -> pl.DataFrame:
    """Return a range or domain without the withheld senses, and with this `end` of every accepted assertion.

    A sense that is in only for that reason ranks last.
    """
    implied = assertions.filter("accepted").select("relation", synset=end, score=JUST_IN, accepted=True).unique()
    harmless = verdicts.with_columns(pl.col("accepted") & ~pl.col("synset").is_in(withheld()))
    rows = pl.concat([harmless, implied.sort("relation", "synset")]).sort(~pl.col("accepted"), maintain_order=True)
    return rows.unique(["relation", "synset"], keep="first", maintain_order=True)
