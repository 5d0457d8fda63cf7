"""From scores to what is published: the least score, and the safety rules."""

from dataclasses import replace

import polars as pl

from kg.common.least_score import JUST_IN, least_score
from kg.properties.scores import Scores
from kg.properties.settings import Settings
from kg.safety import harmful_assertions, withheld


def accept(scores: Scores, settings: Settings) -> Scores:
    """Return the scores with `accepted` on each assertion, and with ranges and domains that cover those accepted."""
    likely = scores.assertions["score"] >= least_score(settings.record())
    harmful = harmful_assertions(scores.assertions.filter(likely))
    rows = scores.assertions.with_columns(accepted=likely.clone().scatter(likely.arg_true(), ~harmful))
    ranges, domains = members(scores.ranges, rows, "adjective"), members(scores.domains, rows, "noun")
    return replace(scores, ranges=ranges, domains=domains, assertions=rows)


def members(verdicts: pl.DataFrame, assertions: pl.DataFrame, end: str) -> pl.DataFrame:
    """Return a range or domain without the withheld senses, and with this `end` of every accepted assertion.

    A sense that is in only for that reason ranks last.
    """
    implied = assertions.filter("accepted").select("relation", synset=end, score=JUST_IN, accepted=True).unique()
    harmless = verdicts.with_columns(pl.col("accepted") & ~pl.col("synset").is_in(withheld()))
    rows = pl.concat([harmless, implied.sort("relation", "synset")]).sort(~pl.col("accepted"), maintain_order=True)
    return rows.unique(["relation", "synset"], keep="first", maintain_order=True)
