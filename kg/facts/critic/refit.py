"""Fit the critic again, after a change to its signals or to the labels. It prints cross-validated figures.

python -m kg.facts.critic.refit SEEDS CHECKPOINTS CORPUS...
"""

import hashlib
import json
import sys
from pathlib import Path

import polars as pl

from kg.common.learning import Chances, Trees, fit_regression, folds_of, held_out, regression
from kg.facts import parameters
from kg.facts.algorithm import harvest_facts
from kg.facts.critic.judge import CALIBRATION, TREES, Critic, calibration_signals, described_proposals
from kg.facts.critic.nouns import Nouns
from kg.facts.seeds import Seeds, gather_seeds
from kg.labels import shipped
from loaders.corpus.sources import find_sources
from loaders.support.threads import repeatable

FACT = ["relation", "head", "head_synset", "tail"]


def digests(facts: pl.DataFrame) -> pl.Series:
    """Return a name for each fact. Seeds are labelled under these, since they are other people's data."""
    texts = facts.select(pl.concat_str(pl.col(FACT).fill_null(""), separator="\t")).to_series()
    return pl.Series("digest", [hashlib.sha256(text.encode()).hexdigest()[:16] for text in texts], pl.String)


def labelled_signals(candidates: pl.DataFrame, seeds: Seeds) -> tuple[pl.DataFrame, pl.DataFrame]:
    """Return the labelled facts that are proposed in this harvest, with whether they are `right`; and their signals."""
    labels = shipped("facts")
    verdicts = pl.concat([labels.select(digests(labels), "right"), shipped("seed_verdicts")]).unique("digest")
    facts, signals = [], []
    with repeatable():
        for proposals, its_signals in described_proposals(Nouns.of_wordnet(), candidates, seeds):
            rows = proposals.rows.select(*FACT, "origin", digests(proposals.rows)).with_row_index()
            facts.append(rows.join(verdicts, "digest", maintain_order="left"))
            signals.append(its_signals[facts[-1]["index"]])
    return pl.concat(facts), pl.concat(signals)


def fit(facts: pl.DataFrame, signals: pl.DataFrame) -> tuple[Critic, Chances]:
    """Return the critic, and each fact's calibrated chance from trees that saw no label of its head."""
    right, rounds = facts["right"].to_numpy(), parameters.CRITIC_ROUNDS
    chances = held_out(
        folds_of(facts["head"]),
        lambda tested: Trees.fit(signals.filter(~tested), right[~tested], rounds).chances(signals.filter(tested)),
    )
    log_odds = calibration_signals(signals, chances)
    calibration = fit_regression(log_odds, right)
    return Critic(Trees.fit(signals, right, rounds), calibration), regression(log_odds, calibration)


def refit(seed_file: str, checkpoints: str, *corpora: str) -> None:
    seeds = gather_seeds(find_sources([seed_file])[0])
    harvested = harvest_facts(find_sources(corpora), seeds.all, parameters.DEFAULTS.patterns, Path(checkpoints))
    facts, signals = labelled_signals(harvested.facts, seeds)
    critic, chances = fit(facts, signals)
    TREES.write_text(critic.trees.text, "utf-8")
    CALIBRATION.write_text(json.dumps(critic.calibration, indent=1) + "\n", "utf-8")
    groups = facts.with_columns(accepted=chances >= parameters.THRESHOLD).group_by("relation")
    accepted = pl.col("right").filter("accepted")
    figures = groups.agg(labels=pl.len(), accepted=accepted.len(), precision=accepted.mean())
    print(figures.sort("labels", descending=True).write_csv(separator="\t", float_precision=2))


if __name__ == "__main__":
    refit(*sys.argv[1:])
