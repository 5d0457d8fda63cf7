"""A candidate's pattern vector for one relation, and what else its patterns tell (Algorithm 1, line 10).

Whatever comes from seeds is computed without the candidate's own fold, so that a seed looks to the
classifier as a new fact will. In cross-validation the test fold is held out too.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from kg.facts.evidence import QUALITIES, Features
from kg.facts.extraction import Extraction, columns_of
from kg.facts.parameters import (
    ALL_FOLDS,
    FOLDS,
    PRIOR_PAIRS,
    PRIOR_SEEDS,
    SEED_DISCOUNT,
    STEM_PRIOR,
    TINY,
    VECTOR_STEMS,
)
from kg.facts.relations import fits
from loaders.corpus.lookup import Positions
from loaders.corpus.tokens import Mask
from loaders.facts import layout
from loaders.support.matrices import Floats


@dataclass(frozen=True)
class PatternWeights:
    """How far each column of the evidence speaks for a relation.

    The first three are (FOLDS + 1, columns): a row without each fold of seeds, and row ALL_FOLDS with all of them.
    """

    density: Floats  # Of the relation's seeds among the candidates that the column matches.
    specificity: Floats  # The relation's share of all the seeds that the column matches.
    weight: Floats  # Their product, in the relation's own patterns; otherwise 0.
    known: Mask  # (columns,): whether extraction would have looked for it without the fold that is held out.
    dimension: Positions  # (columns,): its stem's place in the vector, or VECTOR_STEMS for none.
    as_head: Floats  # (concepts,): the weighed evidence of all the candidates with this head.
    as_tail: Floats


def weigh_patterns(extraction: Extraction, relation: str, held_out: int = ALL_FOLDS) -> PatternWeights:
    """Return the weights of a relation's patterns, learned from all its seeds but those of one fold."""
    evidence, stems, columns = extraction.evidence, extraction.stems, extraction.columns
    counted_as = extraction.counted_as(held_out)
    chosen = np.concatenate(columns_of(extraction.chosen.filter(relation=relation, held_out=held_out)))
    is_chosen = np.isin(stems, stems[chosen])
    allowed = fits(relation, extraction.patterns, layout.is_swapped(columns)) & (counted_as >= 0)
    used = np.flatnonzero(allowed)

    def pooled(values: Floats, groups: Positions) -> Floats:
        """Return, for each allowed column, the sum of `values` over its group."""
        grouping = sparse.csr_array((np.ones(len(used), np.float32), (used, groups[used])), (len(columns),) * 2)
        sums: Floats = (values @ grouping)[:, groups[used]]
        return sums

    def rate(part: Floats, whole: Floats, prior: float) -> Floats:
        """Return part over whole for each column, shrunk towards its stem's rate."""
        of_stem = (pooled(part, stems) - SEED_DISCOUNT).clip(0) / (pooled(whole, stems) + prior)
        expected = pooled(whole, counted_as) * of_stem
        rates = np.zeros_like(part)
        rates[:, used] = of_stem * (pooled(part, counted_as) + STEM_PRIOR) / (expected + STEM_PRIOR)
        return rates

    seeds = _other_folds(extraction.seeds_matched(extraction.seeds.filter(relation=relation)), held_out)
    density = rate(seeds, evidence.candidates_matched[None], PRIOR_PAIRS)
    specificity = rate(seeds, _other_folds(extraction.all_seeds_matched, held_out), PRIOR_SEEDS)
    weight = density * specificity * is_chosen

    worth = np.bincount(stems, seeds[ALL_FOLDS] * specificity[ALL_FOLDS] * is_chosen, len(columns))
    best_stems = np.argsort(-worth, kind="stable")[:VECTOR_STEMS]
    dimension = np.full(len(columns), VECTOR_STEMS)
    dimension[best_stems] = np.arange(len(best_stems))
    dimension = np.where(allowed, dimension[stems], VECTOR_STEMS)
    as_head, as_tail = (
        evidence.by_head[:, np.flatnonzero(side)] @ side[side != 0] + TINY
        for side in (weight[ALL_FOLDS], layout.of_converses(weight[ALL_FOLDS]))
    )
    return PatternWeights(density, specificity, weight, counted_as >= 0, dimension, as_head, as_tail)


def _other_folds(by_fold: Floats, held_out: int) -> Floats:
    """Return the sums without each fold, and then with all, scaled up to FOLDS folds. None has the one held out."""
    by_fold = np.vstack([by_fold, np.zeros_like(by_fold[0])])
    by_fold[held_out] = 0
    row = np.arange(FOLDS + 1)
    folds_used = FOLDS - (held_out != ALL_FOLDS) - ((row != ALL_FOLDS) & (row != held_out))
    sums: Floats = (by_fold.sum(axis=0) - by_fold) * (FOLDS / folds_used[:, None]).astype(np.float32)
    return sums


def pattern_features(extraction: Extraction, weights: PatternWeights, candidates: Positions) -> Features:
    """Return each feature as (candidates,). `pattern_count` and `stem_*` are the paper's vector v(x, y).

    `support` is the weight of all the evidence. Most others say what share of it is of some kind, or compare
    it with what the head and the tail have in other candidates.
    """
    evidence, size = extraction.evidence, len(candidates)
    which, entry, column = evidence.matches(candidates)
    fold_start = evidence.folds(candidates)[which] * len(weights.known)
    cell, converse_cell = fold_start + column, fold_start + layout.converse(column)
    strength = evidence.matrix.data[entry] * weights.known[column]
    ngram = layout.in_ngrams(column)
    weight = weights.weight.take(cell)
    weighed = weight * strength
    starts = np.flatnonzero(np.diff(which, prepend=-1))

    def total(values: Floats) -> Floats:
        return np.add.reduceat(values, starts, dtype=np.float32)

    support = total(weighed)
    some_support, all_strength = support + TINY, total(strength) + TINY
    head, tail = evidence.ends(candidates)
    vector = np.bincount(which * (VECTOR_STEMS + 1) + weights.dimension[column], strength, size * (VECTOR_STEMS + 1))
    vector = vector.reshape(size, VECTOR_STEMS + 1).astype(np.float32)
    corpus_support, corpus_strength = weights.as_head.sum(), evidence.frequency.sum()
    mean_weight = corpus_support / corpus_strength
    return {
        "support": support,
        "best": np.maximum.reduceat(weight, starts),
        "seed_rate": total(weights.density.take(cell) * strength),
        "pattern_count": np.log1p(total(np.sign(weight))),
        "mentions": np.log1p(total(np.expm1(strength) * (weight > 0) * ~ngram)),
        "strength": np.log1p(all_strength),
        "ngrams": total(weighed * ngram) / some_support,
        "in_order": total(weighed * ~layout.is_swapped(column)) / some_support,
        "direction": support / (total(weights.weight.take(converse_cell) * strength) + some_support),
        "specificity": total(weights.specificity.take(cell) * strength) / all_strength,
        "best_share": np.maximum.reduceat(weights.specificity.take(cell) * (weight > 0), starts),
        **{name: total(weighed * evidence.entries[name].to_numpy()[entry]) / some_support for name in QUALITIES},
        **{name: total(weighed * has[column]) / some_support for name, has in extraction.constructions.items()},
        "purity": np.log(some_support / all_strength / mean_weight),
        "association": np.log(all_strength * corpus_strength / evidence.frequency[head] / evidence.frequency[tail]),
        "pmi": np.log(some_support * corpus_support / weights.as_head[head] / weights.as_tail[tail]),
        "of_head": np.log(some_support / weights.as_head[head]),
        "of_tail": np.log(some_support / weights.as_tail[tail]),
        "head_role": np.log(weights.as_head[head] / evidence.frequency[head] / mean_weight),
        "tail_role": np.log(weights.as_tail[tail] / evidence.frequency[tail] / mean_weight),
        **{f"stem_{place}": vector[:, place] for place in range(VECTOR_STEMS)},
    }
