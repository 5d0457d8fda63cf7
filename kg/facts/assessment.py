"""Fact assessment: boosted trees for one relation, and their cross-validation."""

from dataclasses import dataclass
from functools import cached_property

import lightgbm
import numpy as np
import polars as pl
from scipy.special import expit

from kg.facts.corpus import Corpus
from kg.facts.evidence import Features, Singles
from kg.facts.features import PatternModel
from kg.facts.likeness import LIKENESS, company, likeness
from kg.facts.patterns import FOLDS, Floats
from kg.facts.words import LINKS
from loaders.corpus.lookup import Positions

SIMILAR = 0.005  # the Jaccard similarity from which two relations' seeds are no negatives for each other
MOST_POSITIVES = 5000
CANDIDATES_A_SEED = 100
MOST_CANDIDATES = 250_000
ROUNDS = 100
TREES = {
    **{"objective": "binary", "num_leaves": 15, "learning_rate": 0.12, "lambda_l2": 5, "max_bin": 31},
    **{"feature_fraction": 0.3, "feature_pre_filter": False},
    **{"num_threads": 1, "force_col_wise": True, "deterministic": True, "verbose": -1},
}


def dissimilar(seeds: pl.DataFrame, relation: str) -> list[str]:
    """The relations whose seeds can be negatives for this one."""
    seeds = seeds.filter(pl.col("weight") > 0)
    own = seeds.filter(relation=relation).select("head", "tail", shared=1)
    shared = pl.col("shared").sum()
    overlap = seeds.join(own, ["head", "tail"], "left").group_by("relation")
    jaccard = overlap.agg(jaccard=shared / (pl.len() + len(own) - shared))
    return jaccard.filter(pl.col("jaccard") < SIMILAR)["relation"].to_list()


@dataclass(frozen=True)
class Assessment:
    corpus: Corpus
    relation: str

    @cached_property
    def seeds(self) -> pl.DataFrame:
        return self.corpus.seeds.filter(relation=self.relation)

    @cached_property
    def positives(self) -> pl.DataFrame:
        return self.seeds.filter(pl.col("weight") > 0)

    @cached_property
    def found(self) -> pl.DataFrame:
        return self.positives.filter(pl.col("candidate") >= 0)

    @cached_property
    def patterns(self) -> PatternModel:
        return PatternModel(self.corpus, self.relation, FOLDS)

    @cached_property
    def candidates(self) -> Positions:
        """The pairs with the most evidence, apart from seeds."""
        support, ends = self.corpus.evidence.weighed(self.patterns.weights[-1]), self.corpus.evidence.ends
        support[self.seeds.filter(pl.col("candidate") >= 0)["candidate"].to_numpy()] = 0
        matched = np.flatnonzero(support > 0)
        matched = matched[~(self.corpus.vague[ends[matched]] | self.corpus.vague[ends[matched ^ 1]])]
        most = min(MOST_CANDIDATES, CANDIDATES_A_SEED * len(self.found), len(matched))
        return np.sort(matched[np.argpartition(-support[matched] * self._favour(matched), most - 1)[:most]])

    def _favour(self, candidates: Positions) -> Floats:
        """Where only so many candidates go on, one that WordNet bears out needs less else."""
        ends = self.corpus.evidence.ends
        return np.where(self.corpus.words.linked(ends[candidates], ends[candidates ^ 1]), 10.0, 1.0)

    def _negatives(self, size: int) -> pl.Series:
        """The paper's negatives: denied seeds, then those of dissimilar relations."""
        occurring = self.corpus.seeds.filter(pl.col("candidate") >= 0)
        denied = occurring.filter(pl.col("weight") < 0, relation=self.relation)["candidate"]
        others = pl.col("relation").is_in(dissimilar(self.corpus.seeds, self.relation))
        rivals = occurring.filter(pl.col("weight") > 0, others).join(self.seeds, "candidate", "anti")
        pool = [denied.shuffle(0).head(size // 2), rivals["candidate"].unique().sort().shuffle(0)]
        return pl.concat(pool).head(size)

    def _random(self, seeds: pl.DataFrame) -> Positions:
        """Random candidates. Half have the seeds' heads, or the trees only learn what people write of."""
        drawn = min(max(len(seeds), 1500), len(self.candidates) // 2)
        if not drawn:
            return self.candidates[:0]
        random, heads = np.random.default_rng(0), self.corpus.evidence.ends[self.candidates]
        wanted = np.bincount(seeds["head_at"], seeds["trust"], heads.max() + 1)
        alike = wanted[heads] / np.bincount(heads)[heads] + 1e-9
        return np.concatenate([random.choice(self.candidates, drawn, p=p) for p in (None, alike / alike.sum())])

    @cached_property
    def examples(self) -> pl.DataFrame:
        """Each `candidate` to learn from, its `trust`, and its `kind`: seed, negative or random."""
        trust = pl.col("trust")
        seeds = (
            self.found.sample(fraction=1, shuffle=True, seed=0)
            .sort(-trust, maintain_order=True)
            .head(MOST_POSITIVES)
            .with_columns(trust / (pl.len().over("x") * pl.len().over("y").sqrt()).sqrt())
            .with_columns(trust / trust.mean())
        )
        negatives, random = self._negatives(len(seeds)), self._random(seeds)
        return pl.concat(
            [
                seeds.select("candidate", "trust", kind=pl.lit("seed")),
                negatives.to_frame().with_columns(
                    trust=min(len(seeds) / max(len(negatives), 1), 2.0), kind=pl.lit("negative")
                ),
                pl.DataFrame({"candidate": random}).with_columns(
                    trust=len(seeds) / max(len(random), 1), kind=pl.lit("random")
                ),
            ]
        )

    def _describe(self, candidates: Positions, patterns: PatternModel, alike: Singles) -> Features:
        ends = self.corpus.evidence.ends
        words = self.corpus.words.describe(ends[candidates], ends[candidates ^ 1])
        return patterns.describe(candidates) | words | dict(zip(LIKENESS, alike.T, strict=True))

    @cached_property
    def _folded(self) -> tuple[Positions, Singles]:
        """The examples' folds, and their likeness to the seeds of each other fold."""
        at = self.examples["candidate"].to_numpy()
        folds = self.corpus.evidence.folds(at)
        alike = np.stack([likeness(self.corpus, self.positives.filter(fold=fold), at) for fold in range(FOLDS)])
        alike[folds, np.arange(len(at))] = 0
        return folds, alike

    def _trained(self, patterns: PatternModel, without: int) -> tuple[lightgbm.Booster, Singles]:
        """The trees that have seen nothing of a fold, and all the examples' vectors."""
        (folds, alike), examples = self._folded, self.examples
        learned = folds != without
        seen = FOLDS - 1 - (learned & (without < FOLDS))
        alike = alike[np.arange(FOLDS) != without].sum(axis=0) * (FOLDS / seen[:, None]).astype(np.float32)
        vectors = self._vectors(self._describe(examples["candidate"].to_numpy(), patterns, alike))
        labels, trust = (examples["kind"] == "seed").to_numpy(), examples["trust"].to_numpy()
        data = lightgbm.Dataset(vectors[learned], labels[learned], weight=trust[learned])
        leaves = {"min_data_in_leaf": min(20, 2 + len(self.found) // 10)}
        return lightgbm.train(TREES | leaves, data, ROUNDS), vectors

    def cross_validate(self) -> pl.DataFrame:
        """The seeds and negatives, each with the `score` of a harvest that left its fold out from the start.

        A pair that only its own fold's patterns would have extracted is left out.
        """
        at, folds = self.examples["candidate"].to_numpy(), self._folded[0]
        owner, _, column = self.corpus.evidence.matches(at)
        scores = np.full(len(at), np.nan)
        for fold in np.unique(folds):
            patterns = PatternModel(self.corpus, self.relation, fold)
            tested = (folds == fold) & (np.bincount(owner, patterns.known[column]) > 0)
            if tested.any() and (folds != fold).any():
                trees, vectors = self._trained(patterns, fold)
                scores[tested] = _predict(trees, vectors[tested])
        return self.examples.with_columns(score=scores).drop_nans("score").filter(pl.col("kind") != "random")

    def assess(self, most: int) -> pl.DataFrame:
        """The best candidates with their features. `trees` is the log-odds that one is a seed."""
        trees, _ = self._trained(self.patterns, FOLDS)
        at = self.candidates
        features = self._describe(at, self.patterns, likeness(self.corpus, self.positives, at))
        scores = _predict(trees, self._vectors(features))
        best = np.argsort(-scores - np.log(self._favour(at)), kind="stable")[:most]
        columns = {"candidate": at, "trees": scores} | features
        chosen = pl.DataFrame({name: values[best] for name, values in columns.items()})
        values = {"chance": expit(scores), "support": features["support"]}
        head, tail = (self.corpus.rarity(self.corpus.evidence.ends[at[best] ^ end]) for end in (0, 1))
        return chosen.with_columns(head_rarity=head, tail_rarity=tail, **company(self.corpus, at, values, best))

    def _vectors(self, features: Features) -> Singles:
        """If the seeds are WordNet's, its links give every answer away, so the trees go without them."""
        head, tail, words = (
            self.found["head_at"].to_numpy(),
            self.found["tail_at"].to_numpy(),
            self.corpus.words,
        )
        hidden = tuple(LINKS) if (words.linked(head, tail) | words.linked(tail, head)).mean() > 0.95 else ()
        shown = [values for name, values in features.items() if not name.endswith(hidden)]
        return np.stack(shown, dtype=np.float32).T


def _predict(trees: lightgbm.Booster, vectors: Singles) -> Floats:
    return np.asarray(trees.predict(vectors, raw_score=True, num_threads=1))
