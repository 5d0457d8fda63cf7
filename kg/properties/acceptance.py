"""From scored pairs of senses to assertions: their words and counts, the verdict, and the user's own word."""

from collections.abc import Sequence

import polars as pl

from kg.common.named import senses_of
from kg.properties.assertions import ATTESTED, KEY
from kg.properties.attestation import Attestation
from kg.properties.relations import Triple
from kg.safety import demeaning_assertions, withheld
from loaders.support.matrices import cells


def described(scores: pl.DataFrame, evidence: Attestation, relations: list[str]) -> pl.DataFrame:
    """Scored pairs by name and id, with their words and counts."""
    nouns, adjectives, pairs = evidence.graphs.nouns, evidence.graphs.adjectives, evidence.graphs.candidates
    readings = evidence.readings.join(scores, ["noun", "adjective"], "semi", maintain_order="left")
    words = pairs.select(
        "count",
        "stated",
        "files",
        noun_word="noun",
        adjective_word="adjective",
        patterns=pl.col("patterns").list.len(),
    )
    said = readings.hstack(words[readings["candidate"]]).filter(pl.col("stated") > 0)
    said = said.with_columns(weight=pl.col("share") * pl.col("stated"), count=pl.col("share") * pl.col("count"))
    glossed = evidence.glossed.select(
        "noun", "adjective", weight="share", adjective_word=adjectives.words.gather(evidence.glossed["word"])
    )
    said = pl.concat([said, glossed], how="diagonal_relaxed").sort("weight", descending=True, maintain_order=True)
    counts = said.group_by("noun", "adjective").agg(
        pl.col("noun_word", "adjective_word").first(),
        pl.col("patterns", "files").max(),
        pl.col("count").sum().round(3).ceil().cast(pl.Int64),
    )
    # An inferred property takes the word that most often has its sense: `oval`, not `egg-shaped`.
    usual = said.group_by("adjective", "adjective_word", maintain_order=True).agg(pl.sum("weight"))
    usual = (
        usual.sort("weight", maintain_order=True)
        .unique("adjective", keep="last")
        .select("adjective", usual="adjective_word")
    )
    noun, adjective = scores["noun"], scores["adjective"]
    rows = scores.with_columns(
        inferred=cells(evidence.attested, noun, adjective) < ATTESTED,
        defining=cells(evidence.defined, noun, adjective) >= 0.5,
    )
    rows = rows.join(counts, ["noun", "adjective"], "left", maintain_order="left")
    rows = rows.join(usual, "adjective", "left", maintain_order="left")
    attested = pl.when(~pl.col("inferred"))
    return rows.with_columns(
        pl.col("score", "salience").cast(pl.Float64).round(3),
        attested.then(pl.col("count", "patterns", "files")).fill_null(0),
        attested.then("noun_word"),
        attested.then("adjective_word").otherwise("usual"),
        relation=pl.Series(relations).gather(rows["relation"]),
        noun=nouns.senses.gather(noun),
        adjective=adjectives.senses.gather(adjective),
    ).drop("usual")


def accepted(rows: pl.DataFrame, min_score: float) -> pl.DataFrame:
    """With `accepted`: sure enough, and neither a slur nor a claim about people."""
    harmless = ~demeaning_assertions(rows)
    return rows.with_columns(accepted=(pl.col("score") >= min_score) & harmless).drop("defining")


def overruled(
    rows: pl.DataFrame, ranges: pl.DataFrame, blocked: Sequence[Triple], asserted: Sequence[Triple]
) -> pl.DataFrame:
    """The user's word. A blocked word covers all its senses; an asserted one means its best-supported sense."""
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
    """A range or domain as it is published: without what is withheld, and with this `end` of all that is accepted."""
    implied = assertions.filter("accepted").group_by("relation", synset=end).agg(pl.col("score", "accepted").max())
    harmless = verdicts.with_columns(pl.col("accepted") & ~pl.col("synset").is_in(withheld()))
    rows = pl.concat([harmless, implied.sort("relation", "synset")]).sort(~pl.col("accepted"), maintain_order=True)
    return rows.unique(["relation", "synset"], keep="first", maintain_order=True)
