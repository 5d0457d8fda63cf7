"""Features of a candidate from the seeds and the other candidates that resemble it."""

import numpy as np
import polars as pl
from scipy import sparse

from kg.facts.corpus import Corpus
from kg.facts.evidence import Features, Singles
from loaders.corpus.lookup import Positions

LIKENESS = [f"{way}_{end}s" for end in ("head", "tail") for way in ("same", "near", "swapping", "inheriting")]
LIKENESS += ["analogy"]


def likeness(corpus: Corpus, seeds: pl.DataFrame, candidates: Positions) -> Singles:
    """(candidates, LIKENESS): how many seeds resemble each candidate. Each column is a sum over seeds.

    For heads, these are the seeds with the same head; with a similar head; with a similar head and the same
    tail; and with the head's hypernym and the same tail. An analogy has a similar head and a similar tail.
    """
    words, concepts = corpus.words, len(corpus.evidence.concepts)
    size = words.near.shape[0]
    trust, columns = seeds["trust"].to_numpy(), []
    head, tail = corpus.evidence.ends[candidates], corpus.evidence.ends[candidates ^ 1]
    seed_head, seed_tail = seeds["head_at"].to_numpy(), seeds["tail_at"].to_numpy()
    for own, other, seed_own, seed_other in (
        (head, tail, seed_head, seed_tail),
        (tail, head, seed_tail, seed_head),
    ):
        first, last = words.first[own], words.last[own]
        parts = np.r_[words.first[seed_own], words.last[seed_own]]
        by_word = sparse.csr_array((np.r_[trust, trust] / 2, (parts, np.r_[seed_other, seed_other])), (size, concepts))
        counts = by_word.sum(axis=1)
        around = words.near @ counts
        # Turning the product around sorts its indices, which makes the lookups fast.
        similar, inherited = ((kernel @ by_word).tocsc() for kernel in (words.near, words.above))
        columns += [
            counts[first],
            around[first] + around[last],
            similar[first, other] + similar[last, other],
            inherited[last, other],
        ]
    heads, tails = words.typical(seed_head), words.typical(seed_tail)
    affinity = heads.T @ (tails * trust[:, None])
    columns.append(np.vecdot(words.typical(head) @ affinity, words.typical(tail)))
    return np.stack(columns, axis=1, dtype=np.float32)


def company(corpus: Corpus, candidates: Positions, values: Features, chosen: Positions) -> Features:
    """For the chosen candidates: each value, summed over those with a similar head, or a similar tail.

    Eagles fly if hawks and falcons do too; a suitcase is not blue if it is as often red, black and green.
    """
    words, ends, found = corpus.words, corpus.evidence.ends, {}
    shape = (len(corpus.evidence.concepts), words.near.shape[0])
    for end, own, other in (("heads", candidates, candidates ^ 1), ("tails", candidates ^ 1, candidates)):
        word, partner = words.last[ends[own]], ends[other]
        near = words.near[word[chosen]].tocoo()
        for name, value in values.items():
            cells = sparse.csr_array((value, (partner, word)), shape)
            sums = np.bincount(near.row, near.data * cells[partner[chosen][near.row], near.col])
            found[f"{name}_of_{end}"] = sums.astype(np.float32)
    return found
