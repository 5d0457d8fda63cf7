"""Computing assertions (WebChild, section 5): the critic's chance for a pair, adjusted by the corpus and its label."""

import numpy as np
import polars as pl

from kg.common.learning import regression
from kg.properties.antonyms import contested
from kg.properties.critic import PAIR, Critic, Remembering, given_label
from kg.properties.evidence import attestations, with_evidence
from kg.properties.parameters import ATTESTED, FAMILIAR_MENTIONS, LEAST_FAMILIAR, LEAST_INFERRED, MIN_SCORE, SALIENCE
from kg.properties.settings import Settings
from kg.properties.subgraphs import Subgraphs
from kg.properties.text import text_signals
from loaders.support.matrices import Matrix, positions


def score_assertions(
    graphs: Subgraphs,
    critic: Critic,
    ranges: pl.DataFrame,
    readings: pl.DataFrame,
    settings: Settings,
    remembering: Remembering,
) -> pl.DataFrame:
    """Return a row for each pair of senses that is worth keeping, with its evidence.

    `noun` and `adjective` are places in the inventories. `score` is the chance that the pair is typical.
    For a noun that the corpus does not describe it is the same in every build, so a store holds it in advance.
    """
    lexicon, said = critic.knowledge.graph.lexicon, attestations(graphs.candidates, readings)
    values = ranges.filter("accepted")
    values = values.select("relation", adjective=positions(values["synset"], graphs.adjectives.senses))
    rows = critic.judge(candidates(critic, said).join(values, "adjective", "semi"), remembering)
    signals = text_signals(rows, said, lexicon, graphs.noun_graph)
    rows = with_evidence(rows, said).with_columns(
        score=given_label("typical", regression(signals, settings.weights["text"]), rows["label"]),
        meaningful=given_label("meaningful", rows["meaningful"], rows["label"]),
        lift=signals["text: lift"],
    )
    rows = contested(_worth_keeping(rows, said).join(values, "adjective", maintain_order="left"))
    return _with_ancestors(_with_salience(rows, critic.judged), lexicon.ancestors)


def candidates(critic: Critic, said: pl.DataFrame) -> pl.DataFrame:
    """Return the pairs to judge: the critic's own that may be kept, and those of the corpus and the glosses."""
    glossed = critic.knowledge.graph.lexicon.glossed.filter(pl.col("stated") > 0, ~pl.col("in_range"))
    least = pl.when(pl.col("noun").is_in(said["noun"].implode())).then(LEAST_FAMILIAR).otherwise(LEAST_INFERRED)
    proposed = critic.judged.filter((pl.col("typical") >= least) | pl.col("label").is_not_null())
    return pl.concat(rows.select(PAIR) for rows in (proposed, said.filter(pl.col("mentions") >= ATTESTED), glossed))


def _worth_keeping(rows: pl.DataFrame, said: pl.DataFrame) -> pl.DataFrame:
    """Unlikely inferences are too many to store, but for the nouns that people ask about."""
    familiar = said.filter(pl.col("mentions").sum().over("noun") >= FAMILIAR_MENTIONS)["noun"].unique()
    least = pl.when(pl.col("noun").is_in(familiar.implode())).then(LEAST_FAMILIAR).otherwise(LEAST_INFERRED)
    return rows.filter((pl.col("score") >= least) | (pl.col("mentions") > 0) | pl.col("label").is_not_null())


def _with_salience(rows: pl.DataFrame, judged: pl.DataFrame) -> pl.DataFrame:
    """A property is characteristic if text or the gloss singles it out, and less so the more things have it."""
    things = judged.filter(pl.col("typical") >= MIN_SCORE)["adjective"].value_counts()
    commonness = pl.col("adjective").replace_strict(*things, default=0).log1p()
    characteristic = regression(rows.select("lift", "in_gloss", commonness=commonness), SALIENCE)
    return rows.with_columns(salience=pl.col("score") * characteristic)


def _with_ancestors(rows: pl.DataFrame, ancestors: Matrix) -> pl.DataFrame:
    """Add `inherited_from` to likely rows that rest on nothing of their own: the nearest ancestor whose row does."""
    likely = rows.filter(pl.col("score") >= 0.5)
    rests = ~pl.col("inferred") | pl.col("label").is_not_null()
    heirs, sources = likely.filter(~rests).select(PAIR), likely.filter(rests, pl.col("score") >= MIN_SCORE)
    above = ancestors[heirs["noun"].to_numpy()].tocoo()
    found = (
        heirs[above.row]
        .with_columns(inherited_from=above.col.astype(np.int64), nearness=above.data)
        .join(sources.select("adjective", inherited_from="noun"), ["adjective", "inherited_from"], "semi")
        .sort("nearness", "inherited_from")
        .unique(PAIR, keep="last")
    )
    return rows.join(found.drop("nearness"), PAIR, "left", maintain_order="left")
