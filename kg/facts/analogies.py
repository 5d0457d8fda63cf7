"""Features of a candidate from the seeds, and from the other candidates, that resemble it. The paper has none."""

import numpy as np
import polars as pl
from scipy import sparse

from kg.facts.evidence import Features
from kg.facts.extraction import Extraction
from kg.facts.patterns import Doubles
from loaders.corpus.lookup import Positions
from loaders.support.matrices import Floats, Matrix, row_products

SEED_FEATURES = [f"{way}_{end}s" for end in ("head", "tail") for way in ("same", "near", "swapping", "inheriting")]
SEED_FEATURES += ["analogy"]


def similar_seeds(extraction: Extraction, seeds: pl.DataFrame, candidates: Positions) -> Floats:
    """Return the summed trust of the seeds that resemble each candidate, as (candidates, SEED_FEATURES).

    For heads, these are the seeds with the same head; with a similar head; with a similar head and the same
    tail; and with the head's hypernym and the same tail. An analogy has a similar head and a similar tail.
    """
    words = extraction.words
    shape = words.similar.shape[0], len(extraction.evidence.concepts)
    head, tail = extraction.evidence.ends(candidates)
    seed_head, seed_tail, trust = (seeds[name].to_numpy() for name in ("head_at", "tail_at", "trust"))
    columns = []
    for end, other, seed_end, seed_other in ((head, tail, seed_head, seed_tail), (tail, head, seed_tail, seed_head)):
        first, last = words.first[end], words.last[end]
        cells = np.r_[words.first[seed_end], words.last[seed_end]], np.r_[seed_other, seed_other]
        by_word = sparse.csr_array((np.r_[trust, trust] / 2, cells), shape)
        of_word = by_word.sum(axis=1)
        of_similar_words = words.similar @ of_word
        of_last = _products(words.similar, by_word, last, other)
        of_first, phrase = of_last.copy(), first != last
        of_first[phrase] = _products(words.similar, by_word, first[phrase], other[phrase])
        columns += [
            of_word[first],
            of_similar_words[first] + of_similar_words[last],
            of_first + of_last,
            _products(words.hypernyms, by_word, last, other),
        ]
    affinity = words.concept_vectors(seed_head).T @ (words.concept_vectors(seed_tail) * trust[:, None])
    (heads, head_row), (tails, tail_row) = (np.unique(end, return_inverse=True) for end in (head, tail))
    columns.append(
        row_products(words.concept_vectors(heads) @ affinity, words.concept_vectors(tails), head_row, tail_row)
    )
    return np.stack(columns, axis=1, dtype=np.float32)


def _products(related: Matrix, by_word: Matrix, word: Positions, other: Positions) -> Doubles:
    """Return (related @ by_word)[word, other]. Only the rows that can give anything but 0 are multiplied out."""
    sums, seeded = np.zeros(len(word)), np.flatnonzero(np.isin(other, by_word.indices))
    if len(seeded):
        rows, row = np.unique(word[seeded], return_inverse=True)
        # Turning the product around sorts its indices, which makes the lookups fast.
        sums[seeded] = (related[rows] @ by_word).tocsc()[row, other[seeded]]
    return sums


def similar_candidates(extraction: Extraction, candidates: Positions, values: Features, wanted: Positions) -> Features:
    """Return each of the values, summed over the candidates with a similar head or a similar tail, as (wanted,).

    `wanted` are positions in `candidates`. Eagles fly if hawks and falcons do too; a suitcase is not blue if it
    is as often red, black and green.
    """
    words, sums = extraction.words, {}
    shape = len(extraction.evidence.concepts), words.similar.shape[0]
    head, tail = extraction.evidence.ends(candidates)
    for name_of_end, end, other in (("heads", head, tail), ("tails", tail, head)):
        word = words.last[end]
        similar = words.similar[word[wanted]].tocoo()
        for name, value in values.items():
            by_word = sparse.csr_array((value, (other, word)), shape)
            terms = similar.data * by_word[other[wanted][similar.row], similar.col]
            sums[f"{name}_of_{name_of_end}"] = np.bincount(similar.row, terms).astype(np.float32)
    return sums
