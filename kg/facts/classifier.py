"""Boosted trees that tell a relation's seeds from other pairs, and their cross-validation (Algorithm 1, lines 9-12)."""

from dataclasses import dataclass

import lightgbm
import numpy as np
import polars as pl
from scipy.special import expit

from kg.facts import parameters
from kg.facts.analogies import SEED_FEATURES, similar_candidates, similar_seeds
from kg.facts.evidence import Features
from kg.facts.extraction import FOUND, POSITIVE, Extraction
from kg.facts.parameters import ALL_FOLDS, FOLDS
from kg.facts.pattern_vectors import PatternWeights, pattern_features, weigh_patterns
from kg.facts.patterns import Doubles
from kg.facts.training import bonus
from kg.facts.words import LINKS
from loaders.corpus.lookup import Positions
from loaders.facts.arguments import concept_texts
from loaders.support.matrices import Floats

_REPEATABLE = {"num_threads": 1, "force_col_wise": True, "deterministic": True, "feature_pre_filter": False}


@dataclass(frozen=True)
class Training:
    """A relation's training set, with what every fold's classifier needs of it."""

    relation: str
    seeds: pl.DataFrame  # The relation's positive seeds.
    examples: pl.DataFrame  # The `training_set`.
    folds: Positions  # (examples,)
    similar_seeds: Floats  # (FOLDS, examples, SEED_FEATURES): from the seeds of each fold but the example's own.
    hidden: tuple[str, ...]  # The features that the trees go without.

    @property
    def found(self) -> int:
        return len(self.seeds.filter(FOUND))


def prepare_training(extraction: Extraction, relation: str, examples: pl.DataFrame) -> Training:
    """Return the examples in their folds. WordNet's links are hidden if it gave the seeds, and so every answer."""
    seeds = extraction.seeds.filter(POSITIVE, relation=relation)
    candidates = examples["candidate"].to_numpy()
    folds = extraction.evidence.folds(candidates)
    similar = np.stack([similar_seeds(extraction, seeds.filter(fold=fold), candidates) for fold in range(FOLDS)])
    similar[folds, np.arange(len(candidates))] = 0
    head, tail = (seeds.filter(FOUND)[end].to_numpy() for end in ("head_at", "tail_at"))
    linked = extraction.words.linked(head, tail) | extraction.words.linked(tail, head)
    hidden = tuple(LINKS) if linked.mean() > parameters.WORDNET_SEEDS else ()
    return Training(relation, seeds, examples, folds, similar, hidden)


def train(
    extraction: Extraction, training: Training, weights: PatternWeights, held_out: int = ALL_FOLDS
) -> tuple[lightgbm.Booster, Floats]:
    """Return the model M that has seen nothing of one fold, and all the examples' vectors as (examples, features)."""
    examples, learned = training.examples, training.folds != held_out
    folds_used = FOLDS - 1 - (learned & (held_out != ALL_FOLDS))
    similar = training.similar_seeds[np.arange(FOLDS) != held_out].sum(axis=0)
    similar *= (FOLDS / folds_used[:, None]).astype(np.float32)
    vectors = _vectors(_features(extraction, weights, examples["candidate"].to_numpy(), similar), training.hidden)
    labels, trust = (examples["kind"] == "seed").to_numpy(), examples["trust"].to_numpy()
    leaf = min(parameters.LEAF_SIZE, parameters.SMALLEST_LEAF + training.found // parameters.SEEDS_A_LEAF)
    settings = {"objective": "binary", "min_data_in_leaf": leaf, "verbose": -1, **parameters.TREES, **_REPEATABLE}
    data = lightgbm.Dataset(vectors[learned], labels[learned], weight=trust[learned])
    return lightgbm.train(settings, data, parameters.ROUNDS), vectors


def classify(
    extraction: Extraction, training: Training, weights: PatternWeights, model: lightgbm.Booster, candidates: Positions
) -> pl.DataFrame:
    """Return the likeliest candidates, and the seeds that were found, as `relation`, `head`, `tail` and features.

    `trees` is the model's log-odds that a candidate is a seed.
    """
    seeds = training.seeds.filter(FOUND)["candidate"].to_numpy()
    new, candidates = len(candidates), np.r_[candidates, seeds]
    features = _features(extraction, weights, candidates, similar_seeds(extraction, training.seeds, candidates))
    log_odds = _predict(model, _vectors(features, training.hidden))
    most = np.clip(parameters.PASSED_A_SEED * training.found, parameters.LEAST_PASSED, parameters.MOST_PASSED)
    rank = log_odds + np.log(bonus(extraction, candidates))
    best = np.r_[np.argsort(-rank[:new], kind="stable")[:most], new : len(candidates)]
    columns = {"candidate": candidates, "trees": log_odds} | features
    head, tail = extraction.evidence.ends(candidates[best])
    return pl.DataFrame({name: values[best] for name, values in columns.items()}).with_columns(
        head_rarity=extraction.rarity(head),
        tail_rarity=extraction.rarity(tail),
        **similar_candidates(extraction, candidates, {"chance": expit(log_odds), "support": features["support"]}, best),
        relation=pl.lit(training.relation),
        head=concept_texts(pl.Series(extraction.evidence.concepts[head])),
        tail=concept_texts(pl.Series(extraction.evidence.concepts[tail])),
    )


def cross_validate(extraction: Extraction, training: Training) -> pl.DataFrame:
    """Return the seeds and negatives, each with the `score` of a harvest that held its fold out from the start.

    A pair that only its own fold's patterns would have extracted is left out.
    """
    matches = extraction.evidence.matches(training.examples["candidate"].to_numpy())
    scores = np.full(len(training.folds), np.nan)
    for fold in np.unique(training.folds):
        weights = weigh_patterns(extraction, training.relation, fold)
        tested = (training.folds == fold) & (np.bincount(matches.which, weights.known[matches.column]) > 0)
        if tested.any() and (training.folds != fold).any():
            model, vectors = train(extraction, training, weights, fold)
            scores[tested] = _predict(model, vectors[tested])
    return training.examples.with_columns(score=scores).drop_nans("score").filter(pl.col("kind") != "random")


def _features(extraction: Extraction, weights: PatternWeights, candidates: Positions, similar: Floats) -> Features:
    of_words = extraction.words.features(*extraction.evidence.ends(candidates))
    of_seeds = dict(zip(SEED_FEATURES, similar.T, strict=True))
    return pattern_features(extraction, weights, candidates) | of_words | of_seeds


def _vectors(features: Features, hidden: tuple[str, ...]) -> Floats:
    return np.stack([values for name, values in features.items() if not name.endswith(hidden)], dtype=np.float32).T


def _predict(model: lightgbm.Booster, vectors: Floats) -> Doubles:
    return np.asarray(model.predict(vectors, raw_score=True, num_threads=1))
