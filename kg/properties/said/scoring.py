"""The chance that a pair is meaningful in the senses chosen for it: a logistic regression, fitted on labelled rows."""

import json
from collections.abc import Callable
from pathlib import Path

import polars as pl

from cypher.graph import Row
from kg.common.learning import Chances, fit_regression, folds_of, held_out, regression
from kg.labels import shipped
from kg.properties.critic import PAIR, given_label
from kg.properties.said.parameters import LEAST_SCORE
from kg.properties.senses.signals import labelled_phrases
from loaders.candidates.counting import NEGATED
from loaders.candidates.templates import ATTRIBUTIVE, COORDINATED
from loaders.support.matrices import positions
from loaders.wordnet.database import wordnet
from loaders.wordnet.inventory import inventory

Judge = Callable[[pl.DataFrame], pl.DataFrame]  # `Critic.meaningful`

WEIGHTS = Path(__file__).with_name("weights.json")
# All that the signals read of a build. A labelled row keeps these columns, so that a fit needs no corpus.
FROM_BUILD = ["heard", "ngrams", "predicated", "noun_share", "adjective_share", "suits", "critic"]
FROM_BUILD += ["noun_use", "adjective_use", "usually_suits"]


def with_tallies(candidates: pl.DataFrame) -> pl.DataFrame:
    """Add `heard`, the mentions that state or deny each pair, and `predicated`, those that do so with a verb."""
    before_noun = pl.element().str.strip_prefix(NEGATED).is_in([ATTRIBUTIVE, COORDINATED])
    return candidates.with_columns(
        heard=pl.col("mentions").list.sum(),
        predicated=(pl.col("mentions") * pl.col("patterns").list.eval(1 - before_noun.cast(pl.Int8))).list.sum(),
    )


def with_support(rows: pl.DataFrame) -> pl.DataFrame:
    """Add what the corpus's other pairs tell of each row's senses.

    A word's `_use` is the share of its pairs that have this sense. `usually_suits` is the mean of `suits` over the
    adjective's pairs in this sense, which tells a sense that suits anything from one that suits this noun.
    """
    uses = {f"{end}_use": pl.len().over(end, f"{end}_synset") / pl.len().over(end) for end in PAIR}
    return rows.with_columns(**uses, usually_suits=pl.mean("suits").over("adjective", "adjective_synset").round(3))


def with_critic(rows: pl.DataFrame, judge: Judge) -> pl.DataFrame:
    """Add `critic`, the critic's chance that the senses are meaningful together, or null where a word has no sense."""
    synsets = {"noun": rows["noun_synset"].fill_null(rows["hypernym"]), "adjective": rows["adjective_synset"]}
    pairs = pl.DataFrame({end: positions(ids, inventory(end[0]).senses) for end, ids in synsets.items()})
    verdicts = judge(pairs.filter(pl.min_horizontal(PAIR) >= 0))
    verdicts = verdicts.select(*PAIR, critic=given_label("meaningful", verdicts["meaningful"], verdicts["label"]))
    return rows.with_columns(pairs.join(verdicts, PAIR, "left", maintain_order="left")["critic"])


def scores(rows: pl.DataFrame) -> Chances:
    """Return the chance for each row, which has the words, their synsets and the columns FROM_BUILD."""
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
    """Return a column for each signal. Each is cut off where the labelled rows end, and is 0 where it is unknown."""
    noun, adjective, heard = pl.col("noun"), pl.col("adjective"), pl.col("heard")
    ranges, critic = shipped("ranges").filter(pl.col("relation") != "none"), pl.col("critic").clip(0.01, 0.99)
    in_range, odds = pl.col("adjective_synset").is_in(ranges["adjective_synset"].implode()), critic / (1 - critic)
    uses = labelled_phrases().group_by("adjective_synset").agg(pl.sum("weight").log1p())
    columns = {
        "corpus: mentions": heard.log().clip(0, 4),
        "corpus: share of n-grams": pl.col("ngrams") / heard,
        "corpus: share of predicates": pl.col("predicated") / heard,
        "senses: the noun's share": pl.col("noun_share").clip(0.1, 1).log(),
        "senses: the adjective's share": pl.col("adjective_share").clip(0.1, 1).log(),
        "senses: suit each other": pl.col("suits").clip(-3, 6),
        "senses: the adjective usually suits": pl.col("usually_suits").clip(-3, 8),
        "senses: the noun's use": pl.col("noun_use"),
        "senses: the adjective's use": pl.col("adjective_use"),
        "senses: the adjective's labelled phrases": pl.col("adjective_synset").replace_strict(*uses, default=0),
        "critic: meaningful": odds.log(),
        "critic: meaningful, in a range": odds.log() * in_range,
        "words: own phrase": pl.col("noun_synset").is_null() & noun.str.contains(" "),
        "words: own adjective": pl.col("adjective_synset").is_null(),
        "words: plural that is a noun of its own": noun.str.contains("[^su]s$"),
        "words: gerund": noun.str.ends_with("ing"),
        "words: noun that is seldom one": _other_uses(noun, "n"),
        "words: adjective that is seldom one": _other_uses(adjective, "a"),
        "words: noun of false phrases": _false_phrases("noun"),
        "words: adjective of false phrases": _false_phrases("adjective"),
    }
    return rows.select(**columns).cast(pl.Float32).fill_null(0)


def _false_phrases(end: str) -> pl.Expr:
    """The share of the word's labelled phrases that no senses fit. Each word counts two more that some do."""
    shares = shipped("phrases").group_by(end).agg(pl.col("noun_synsets").null_count() / (pl.len() + 2))
    return pl.col(end).replace_strict(*shares, default=0)


def _other_uses(word: pl.Expr, pos: str) -> pl.Expr:
    """The share of the word's tags in WordNet that are of another part of speech. Each sense counts one more."""
    tags = pl.col("tagged") + 1
    shares = wordnet().senses.group_by("word").agg((tags * (pl.col("pos") != pos)).sum() / tags.sum())
    return word.replace_strict(*shares, default=0)
