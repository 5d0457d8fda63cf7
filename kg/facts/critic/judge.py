"""Judging facts and seeds, one sense of the head at a time, with trees that were fitted to labels."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from kg.common.learning import Chances, Trees, Weights, logit, regression
from kg.facts import parameters
from kg.facts.critic.inference import SeedRegression, nearest_with_tail
from kg.facts.critic.nouns import Nouns
from kg.facts.critic.proposals import Proposals, Sources, propose
from kg.facts.critic.signals import ORIGINS, signals
from kg.facts.critic.statements import PAIR
from kg.facts.relations import GLOSS_CUES, JUDGED, is_judged
from kg.facts.seeds import Seeds
from kg.labels import shipped
from loaders.support.matrices import positions
from loaders.support.progress import progress
from loaders.support.threads import prefetched, repeatable
from loaders.wordnet.inventory import inventory

SENSE_FACT = ["relation", "head_synset", "tail"]
TREES, CALIBRATION = (Path(__file__).with_name(name) for name in ("trees.txt", "calibration.json"))


@dataclass(frozen=True)
class Critic:
    """Trees, and the regression that calibrates their log-odds. refit.py makes both."""

    trees: Trees
    calibration: Weights

    @classmethod
    def shipped(cls) -> Self:
        return cls(Trees(TREES.read_text("utf-8")), json.loads(CALIBRATION.read_text("utf-8")))

    def chances(self, signals: pl.DataFrame) -> Chances:
        """Return the chance that each fact is right."""
        of_trees = np.concatenate([self.trees.chances(part) for part in signals.iter_slices(parameters.JUDGED_AT_ONCE)])
        return regression(calibration_signals(signals, of_trees), self.calibration)


def calibration_signals(signals: pl.DataFrame, chances: Chances) -> pl.DataFrame:
    """Return the trees' log-odds, with the fact's origin and, if it is an everyday one, its relation."""
    origins = {name: pl.col("fact: origin") == ORIGINS.index(name) for name in ORIGINS}
    relations = {name: pl.col("fact: relation") == JUDGED.index(name) + 1 for name in GLOSS_CUES}
    return signals.select(trees=logit(chances), **origins, **relations)


def judge(candidates: pl.DataFrame, seeds: Seeds) -> pl.DataFrame:
    """Return every seed, and each other fact that may be right, with its `score`, `origin` and evidence.

    `candidates` are Algorithm 1's. A row is a `relation`, a `head`, its `head_synset` or null, and a `tail`.
    The `origin` is one of ORIGINS, or "labelled" for a shipped seed.
    """
    critic, labels = Critic.shipped(), shipped("facts")
    with repeatable():
        nouns = Nouns.of_wordnet()
        described = described_proposals(nouns, candidates, seeds)
        facts = pl.concat(_scored(each, critic.chances(signals), seeds, labels) for each, signals in described)
        labelled = _numbered(seeds.labelled).with_columns(score=parameters.LABELLED_SCORE, origin=pl.lit("labelled"))
        facts = _with_evidence(nouns, pl.concat([facts, labelled], how="diagonal"))
    return facts.drop("sense").sort("relation", "head", "tail", "head_synset")


def described_proposals(
    nouns: Nouns, candidates: pl.DataFrame, seeds: Seeds
) -> Iterator[tuple[Proposals, pl.DataFrame]]:
    """Yield each relation's proposals with their signals, while another thread works on the next relation."""
    regression = SeedRegression.of(nouns, np.unique(_numbered(shipped("fact_seeds"))["sense"].to_numpy()))
    tables = candidates, seeds.given, _numbered(seeds.labelled)
    relations = pl.concat([seeds.given["relation"], seeds.labelled["relation"]]).unique().sort()

    def describe(relation: str) -> tuple[Proposals, pl.DataFrame] | None:
        sources = Sources(*(table.filter(relation=relation).drop("relation") for table in tables))
        proposals = propose(nouns, regression, relation, sources)
        return (proposals, signals(nouns, regression, proposals)) if len(proposals.rows) else None

    with progress("judging", len(relations)) as advance:
        for described in prefetched(describe, relations, ahead=1):
            if described:
                yield described
            advance(1)


def _numbered(facts: pl.DataFrame) -> pl.DataFrame:
    """Return the facts whose `head_synset` is a noun's, with its number as `sense`."""
    return facts.with_columns(sense=positions(facts["head_synset"], inventory("n").senses)).filter(pl.col("sense") >= 0)


def _scored(proposals: Proposals, chances: Chances, seeds: Seeds, labels: pl.DataFrame) -> pl.DataFrame:
    """Return the proposals that are worth keeping, with their scores. A fact's own label outweighs the trees."""
    score, seed = pl.col("score"), pl.col("origin") == "seed"
    rows = proposals.rows.with_columns(score=chances)
    if seeds.from_wordnet:
        rows = rows.with_columns(score=pl.when(seed, number=1).then(1.0).otherwise(score))
    if not is_judged(proposals.relation):
        rows = without_labels(rows)
    labels = labels.drop_nulls("head_synset").unique(SENSE_FACT, keep="last").select(*SENSE_FACT, "right")
    of_label = pl.when("right").then(score.clip(parameters.LABELLED_SCORE)).when(~pl.col("right")).then(0)
    rows = rows.join(labels, SENSE_FACT, "left").with_columns(score=pl.coalesce(of_label, score).round(4))
    rows = rows.filter((score >= parameters.LEAST_SCORE) | seed & (score == score.max().over(PAIR)))
    return rows.select(*SENSE_FACT, "head", "sense", "score", "origin", "count", "patterns", "examples", "sources")


def without_labels(rows: pl.DataFrame) -> pl.DataFrame:
    """Return the rows of a relation that the critic has no labels for, each in the likeliest sense of its head.

    The seeds define such a relation, so each scores its weight. A few seeds teach the trees little, and nothing
    where nearly all that a pattern matches is true. So a pattern in which seeds are dense then speaks for itself.
    """
    rows = rows.sort(*PAIR, "share", "sense").unique(PAIR, keep="last", maintain_order=True)
    seed, best = pl.col("origin") == "seed", pl.col("best")
    dense = best / (best + parameters.DENSE_PATTERN) * (best / best.filter(~seed).max()).sqrt()
    of_new = pl.max_horizontal("score", pl.when(pl.col("seeds_found") < parameters.FEW_SEEDS).then(dense))
    return rows.with_columns(score=pl.when(seed).then(pl.col("weight").clip(0, 1)).otherwise(of_new))


def _with_evidence(nouns: Nouns, facts: pl.DataFrame) -> pl.DataFrame:
    """Return the facts with the gloss as the example of one that it states, and `neighbours` for an inferred one."""
    synsets, from_gloss = inventory("n").synsets, pl.col("origin") == "gloss"
    gloss = pl.concat_list(pl.lit(synsets["gloss"]).gather("sense"))
    facts = facts.with_columns(
        pl.col("count").fill_null(0),
        pl.col("patterns").fill_null([]),
        examples=pl.when(from_gloss).then(gloss).otherwise("examples").fill_null([]),
        sources=pl.when(from_gloss).then(pl.lit(["WordNet"])).otherwise("sources").fill_null([]),
    )
    inferred = pl.col("origin") == "inferred"
    stated = facts.filter(~inferred, pl.col("score") >= parameters.THRESHOLD).drop_nulls("sense")
    neighbours = nearest_with_tail(nouns, facts.filter(inferred), stated)
    return facts.join(neighbours, ["relation", "sense", "tail"], "left")
