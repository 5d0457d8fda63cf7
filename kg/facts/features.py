"""A candidate's pattern vector for one relation, and what else its patterns tell.

Whatever comes from seeds is computed without the candidate's own fold, so that a seed looks to the
classifier as a new fact will, and in cross-validation without the test fold too.
"""

import numpy as np
from scipy import sparse

from kg.facts.corpus import Corpus
from kg.facts.evidence import QUALITIES, VARIANTS, Features, Singles, turned
from kg.facts.patterns import FOLDS
from kg.facts.relations import fits
from loaders.corpus.lookup import Positions

VECTOR = 16  # stems that get a dimension of their own


class PatternModel:
    """How far each pattern speaks for a relation, learned without the fold `without`."""

    def __init__(self, corpus: Corpus, relation: str, without: int) -> None:
        self.evidence, self.styles, usable = corpus.evidence, corpus.styles, corpus.usable(without)
        self.known = usable >= 0
        kept = corpus.kept.filter(relation=relation, without=without)
        self.own = corpus.columns(kept, stems=True)[corpus.stems]
        shape = corpus.patterns["shape"].to_numpy().repeat(VARIANTS)
        allowed = fits(relation, shape, np.arange(len(shape)) % 2 == 1) & self.known
        at = np.flatnonzero(allowed)

        def pooled(values: Singles, groups: Positions) -> Singles:
            """For each allowed column, the sum of `values` over its group."""
            members = sparse.csr_array((np.ones(len(at), np.float32), (at, groups[at])), (len(shape),) * 2)
            sums: Singles = (values @ members)[:, groups[at]]
            return sums

        def others(by_fold: Singles) -> Singles:
            """A row for each fold, which leaves that fold out, and a last row that leaves none out."""
            by_fold = np.vstack([by_fold, np.zeros_like(by_fold[0])])
            by_fold[without] = 0
            used = FOLDS - (without < FOLDS) - ((np.arange(FOLDS + 1) < FOLDS) & (np.arange(FOLDS + 1) != without))
            sums: Singles = (by_fold.sum(axis=0) - by_fold) * (FOLDS / used[:, None]).astype(np.float32)
            return sums

        def rate(part: Singles, whole: Singles, doubt: float) -> Singles:
            """Part over whole for each pattern, shrunk towards its stem's."""
            prior = (pooled(part, corpus.stems) - 0.5).clip(0) / (pooled(whole, corpus.stems) + doubt)
            rates = np.zeros_like(part)
            rates[:, at] = prior * (pooled(part, usable) + 2) / (pooled(whole, usable) * prior + 2)
            return rates

        hits = others(corpus.hits(corpus.seeds.filter(relation=relation)))
        self.rates = rate(hits, self.evidence.pairs_matched[None], 30)  # seeds among the pairs matched
        self.shares = rate(hits, others(corpus.all_hits), 3)  # this relation's among the seeds matched
        self.weights = self.rates * self.shares * self.own
        worth = np.bincount(corpus.stems, hits[-1] * self.shares[-1] * self.own, len(shape))
        place = np.full(len(shape), VECTOR)
        best = np.argsort(-worth, kind="stable")[:VECTOR]
        place[best] = np.arange(len(best))
        self.place = np.where(allowed, place[corpus.stems], VECTOR)
        weights = self.weights[-1]
        self.as_head, self.as_tail = (
            self.evidence.by_head[:, np.flatnonzero(side)] @ side[side != 0] + 1e-9
            for side in (weights, turned(weights))
        )
        self.mass = self.evidence.frequency.sum()
        self.usual = self.as_head.sum() / self.mass  # the mean weight of an entry

    def describe(self, candidates: Positions) -> Features:
        """`support` is the weight of all the evidence; `patterns` and `stem_*` are the paper's vector."""
        evidence, size = self.evidence, len(candidates)
        owner, at, column = evidence.matches(candidates)
        cell = evidence.folds(candidates)[owner] * len(self.own) + column
        strength, ngram = evidence.matrix.data[at] * self.known[column], column & 2 > 0
        weight = self.weights.take(cell)
        weighed, starts = weight * strength, np.flatnonzero(np.diff(owner, prepend=-1))

        def total(values: Singles) -> Singles:
            return np.add.reduceat(values, starts, dtype=np.float32)

        support, every = total(weighed), total(strength) + 1e-9
        head, tail = evidence.ends[candidates], evidence.ends[candidates ^ 1]
        vector = np.bincount(owner * (VECTOR + 1) + self.place[column], strength, size * (VECTOR + 1))
        vector = vector.reshape(size, VECTOR + 1).astype(np.float32)
        some, mass = support + 1e-9, self.as_head.sum()
        best = np.maximum.reduceat(weight, starts)
        return {
            "support": support,
            "best": best,
            "seed_rate": total(self.rates.take(cell) * strength),
            "patterns": np.log1p(total(np.sign(weight))),
            "mentions": np.log1p(total(np.expm1(strength) * (weight > 0) * ~ngram)),
            "strength": np.log1p(every),
            "ngrams": total(weighed * ngram) / some,
            "in_order": total(weighed * (column & 1 == 0)) / some,
            "direction": support / (total(self.weights.take(cell ^ 1) * strength) + some),
            "specificity": total(self.shares.take(cell) * strength) / every,
            "best_share": np.maximum.reduceat(self.shares.take(cell) * (weight > 0), starts),
            **{name: total(weighed * evidence.entries[name].to_numpy()[at]) / some for name in QUALITIES},
            **{name: total(weighed * style[column]) / some for name, style in self.styles.items()},
            "purity": np.log(some / every / self.usual),
            "association": np.log(every * self.mass / evidence.frequency[head] / evidence.frequency[tail]),
            "pmi": np.log(some * mass / self.as_head[head] / self.as_tail[tail]),
            "of_head": np.log(some / self.as_head[head]),
            "of_tail": np.log(some / self.as_tail[tail]),
            "head_role": np.log(self.as_head[head] / evidence.frequency[head] / self.usual),
            "tail_role": np.log(self.as_tail[tail] / evidence.frequency[tail] / self.usual),
            **{f"stem_{place}": vector[:, place] for place in range(VECTOR)},
        }
