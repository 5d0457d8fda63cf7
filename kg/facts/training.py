"""A relation's candidates, and the labelled set that its classifier learns from (Algorithm 1, line 7)."""

import numpy as np
import polars as pl

from kg.facts.extraction import FOUND, POSITIVE, Extraction
from kg.facts.parameters import (
    ALL_FOLDS,
    CANDIDATES_A_SEED,
    LEAST_RANDOM,
    LINKED_BONUS,
    MOST_CANDIDATES,
    MOST_NEGATIVE_WEIGHT,
    MOST_POSITIVES,
    SIMILAR_RELATIONS,
    TINY,
)
from kg.facts.pattern_vectors import PatternWeights
from kg.facts.patterns import Doubles
from loaders.corpus.lookup import Positions


def best_candidates(extraction: Extraction, relation: str, weights: PatternWeights) -> Positions:
    """Return the candidates with the most support from the relation's patterns, apart from seeds, in order."""
    seeds = extraction.seeds.filter(FOUND, relation=relation)
    support = extraction.evidence.weighed(weights.weight[ALL_FOLDS])
    support[seeds["candidate"].to_numpy()] = 0
    matched = np.flatnonzero(support > 0)
    head, tail = extraction.evidence.ends(matched)
    matched = matched[~(extraction.vague[head] | extraction.vague[tail])]
    most = min(MOST_CANDIDATES, CANDIDATES_A_SEED * len(seeds.filter(POSITIVE)), len(matched))
    return np.sort(matched[np.argpartition(-support[matched] * bonus(extraction, matched), most - 1)[:most]])


def bonus(extraction: Extraction, candidates: Positions) -> Doubles:
    """Return LINKED_BONUS for each candidate that WordNet bears out, and 1 for the others."""
    return np.where(extraction.words.linked(*extraction.evidence.ends(candidates)), LINKED_BONUS, 1.0)


def training_set(extraction: Extraction, relation: str, candidates: Positions) -> pl.DataFrame:
    """Return each `candidate` to learn from, its `trust`, and its `kind`: seed, negative or random.

    Each kind weighs about as much as the seeds. Seeds that share a head or a tail with many others weigh less.
    """
    trust = pl.col("trust")
    seeds = (
        extraction.seeds.filter(FOUND, POSITIVE, relation=relation)
        .sample(fraction=1, shuffle=True, seed=0)
        .sort(-trust, maintain_order=True)
        .head(MOST_POSITIVES)
        .with_columns(trust / (pl.len().over("x") * pl.len().over("y").sqrt()).sqrt())
        .with_columns(trust / trust.mean())
    )
    negatives = _negatives(extraction, relation, len(seeds)).to_frame()
    negative_trust = min(len(seeds) / max(len(negatives), 1), MOST_NEGATIVE_WEIGHT)
    random = pl.DataFrame({"candidate": _random(extraction, seeds, candidates)})
    return pl.concat(
        [
            seeds.select("candidate", "trust", kind=pl.lit("seed")),
            negatives.with_columns(trust=negative_trust, kind=pl.lit("negative")),
            random.with_columns(trust=len(seeds) / max(len(random), 1), kind=pl.lit("random")),
        ]
    )


def dissimilar(seeds: pl.DataFrame, relation: str) -> list[str]:
    """Return the relations whose seeds can be negatives for this one, by the paper's similarity matrix M."""
    seeds = seeds.filter(POSITIVE)
    its_seeds = seeds.filter(relation=relation).select("head", "tail", shared=1)
    shared = pl.col("shared").sum()
    overlap = seeds.join(its_seeds, ["head", "tail"], "left").group_by("relation")
    jaccard = overlap.agg(jaccard=shared / (pl.len() + len(its_seeds) - shared))
    return jaccard.filter(pl.col("jaccard") < SIMILAR_RELATIONS)["relation"].to_list()


def _negatives(extraction: Extraction, relation: str, size: int) -> pl.Series:
    """Return the paper's negatives: denied seeds, up to half, and then the seeds of dissimilar relations."""
    seeds = extraction.seeds.filter(FOUND)
    denied = seeds.filter(pl.col("weight") < 0, relation=relation)["candidate"]
    others = seeds.filter(POSITIVE, pl.col("relation").is_in(dissimilar(extraction.seeds, relation)))
    others = others.join(seeds.filter(relation=relation), "candidate", "anti")
    return pl.concat([denied.shuffle(0).head(size // 2), others["candidate"].unique().sort().shuffle(0)]).head(size)


def _random(extraction: Extraction, seeds: pl.DataFrame, candidates: Positions) -> Positions:
    """Return random candidates. Half have the seeds' heads, or the trees would only learn what people write of."""
    size = min(max(len(seeds), LEAST_RANDOM), len(candidates) // 2)
    if not size:
        return candidates[:0]
    heads = extraction.evidence.heads[candidates]
    of_seeds = np.bincount(seeds["head_at"], seeds["trust"], heads.max() + 1)
    like_seeds = of_seeds[heads] / np.bincount(heads)[heads] + TINY
    random = np.random.default_rng(0)
    return np.concatenate([random.choice(candidates, size, p=p) for p in (None, like_seeds / like_seeds.sum())])
