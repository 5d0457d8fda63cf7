"""The chance that a pair is meaningful in the senses chosen for it: a logistic regression, fitted on labelled rows."""

import json
from pathlib import Path

import polars as pl

from cypher.graph import Row
from kg.common.learning import Chances, fit_regression, folds_of, held_out, regression
from kg.labels import shipped
from kg.properties.said.parameters import LEAST_SCORE
from loaders.candidates.counting import NEGATED
from loaders.candidates.templates import ATTRIBUTIVE, COORDINATED
from loaders.wordnet.database import wordnet

WEIGHTS = Path(__file__).with_name("weights.json")
# All that the signals read of a corpus. A labelled row keeps these columns, so that a fit needs no corpus.
FROM_CORPUS = ["heard", "ngrams", "predicated", "lift", "noun_share", "adjective_share", "suits"]


def with_tallies(candidates: pl.DataFrame) -> pl.DataFrame:
    """Add to all of a corpus's candidates what their patterns and their words' frequencies tell.

    `heard` are the mentions that state or deny the pair, and `predicated` those that do so with a verb. `lift` is
    how many times the pair's mentions exceed what its two words' would give by chance.
    """
    before_noun = pl.element().str.strip_prefix(NEGATED).is_in([ATTRIBUTIVE, COORDINATED])
    heard = pl.col("heard")
    return candidates.with_columns(
        heard=pl.col("mentions").list.sum(),
        predicated=(pl.col("mentions") * pl.col("patterns").list.eval(1 - before_noun.cast(pl.Int8))).list.sum(),
    ).with_columns(lift=heard * heard.sum() / heard.sum().over("noun") / heard.sum().over("adjective"))


def scores(rows: pl.DataFrame) -> Chances:
    """Return the chance for each row, which has the words, their synsets and the columns FROM_CORPUS."""
    return regression(signals(rows), json.loads(WEIGHTS.read_text("utf-8")))


def refit(output: Path = WEIGHTS) -> Row:
    """Write the weights that suit kg/labels/said.tsv, and return figures that are cross-validated by noun."""
    labels = shipped("said")
    table, truth = signals(labels), (labels["label"] == "M").to_numpy()
    output.write_text(json.dumps(fit_regression(table, truth), indent=1) + "\n", "utf-8")
    chances = held_out(
        folds_of(labels["noun"]),
        lambda out: regression(table.filter(out), fit_regression(table.filter(~out), truth[~out])),
    )
    accepted = chances >= LEAST_SCORE
    return {"rows": len(labels), "accepted": int(accepted.sum()), "precision": round(float(truth[accepted].mean()), 3)}


def signals(rows: pl.DataFrame) -> pl.DataFrame:
    """Return a column for each signal."""
    noun, adjective, heard = pl.col("noun"), pl.col("adjective"), pl.col("heard")
    in_range = shipped("ranges").filter(pl.col("relation") != "none")["adjective_synset"]
    columns = {
        "corpus: mentions": heard.log().clip(0, 4),
        "corpus: one mention": heard <= 1,
        "corpus: share of n-grams": pl.col("ngrams") / heard,
        "corpus: share of predicates": pl.col("predicated") / heard,
        "corpus: lift": pl.col("lift").log().clip(-4, 8),
        "senses: the noun's share": pl.col("noun_share").clip(0.1, 1).log(),
        "senses: the adjective's share": pl.col("adjective_share").clip(0.1, 1).log(),
        "senses: suit each other": pl.col("suits").clip(-3, 6),
        "senses: in a range": pl.col("adjective_synset").is_in(in_range.implode()),
        "words: own noun": pl.col("noun_synset").is_null() & ~noun.str.contains(" "),
        "words: own phrase": pl.col("noun_synset").is_null() & noun.str.contains(" "),
        "words: own adjective": pl.col("adjective_synset").is_null(),
        "words: short noun": noun.str.len_chars() <= 3,
        "words: participle": adjective.str.contains("(ed|ing)$"),
        "words: noun that is seldom one": _other_uses(noun, "n"),
        "words: adjective that is seldom one": _other_uses(adjective, "a"),
    }
    return rows.select(**columns).cast(pl.Float32).fill_null(0)


def _other_uses(word: pl.Expr, pos: str) -> pl.Expr:
    """The share of the word's tags in WordNet that are of another part of speech. Each sense counts one more."""
    tags = pl.col("tagged") + 1
    shares = wordnet().senses.group_by("word").agg((tags * (pl.col("pos") != pos)).sum() / tags.sum())
    return word.replace_strict(*shares, default=0)
