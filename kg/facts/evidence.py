"""The frequencies f(p(x, y)) of the 2011 paper, as a sparse matrix of pairs of concepts by patterns."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import polars as pl
from scipy import sparse

from kg.facts.patterns import Doubles, fold_of
from loaders.corpus.lookup import Keys, Lookup, Positions
from loaders.facts import layout
from loaders.facts.layout import converse, of_converses
from loaders.support.matrices import Floats

Features = dict[str, Floats]
QUALITIES = ["opening", "closing", "plain"]  # Of a match: see `Extract`.


class Matches(NamedTuple):
    """The matrix's entries for some candidates, in their order."""

    which: Positions  # Of those candidates.
    entry: Positions  # In the matrix's data.
    column: Positions  # As that candidate sees it.


@dataclass(frozen=True)
class Evidence:
    """Each pair of concepts has one row, and is two candidates, since either concept may be the head.

    Each pattern has a column for text and one for n-grams, in both orders; loaders/facts/layout.py numbers them.
    An entry is log(1 + mentions). A mention is one match in text, or as many in n-grams as the rarest n-gram has.
    """

    concepts: Keys  # Sorted. A head or a tail is a position in it.
    heads: Positions  # (candidates,)
    matrix: sparse.csr_array  # (pairs, columns), with the lower concept as the head
    entries: pl.DataFrame  # Beside the matrix's data: `count`, the QUALITIES as shares, and a snippet's `place`.

    @classmethod
    def of(cls, counts: pl.DataFrame, patterns: int) -> Self:
        """Return the evidence in `Extract`'s counts. Of several views of the same n-grams, the largest counts."""
        concepts = pl.concat([counts["left"], counts["right"]]).unique().sort()
        position = Lookup(np.r_[np.uint64(0), concepts.to_numpy()])
        left, right = (position(counts[side].to_numpy()).astype(np.int64) - 1 for side in ("left", "right"))
        count, ngram = counts["count"].to_numpy(), counts["view"].to_numpy() > 0
        pair = np.minimum(left, right) * len(concepts) + np.maximum(left, right)
        column = layout.column_of(counts["pattern"].to_numpy(), ngram, left > right)
        order = pl.DataFrame({"pair": pair, "column": column, "count": -count, "view": counts["view"]})
        row = order.select(pl.arg_sort_by(order.columns)).to_series().to_numpy()
        pair, column = pair[row], column[row]
        largest = (np.diff(pair, prepend=-1) != 0) | (np.diff(column, prepend=-1) != 0)
        row, pair, column = row[largest], pair[largest], column[largest]

        starts = np.flatnonzero(np.diff(pair, prepend=-1))
        mentions = count[row] / np.where(ngram[row], count[ngram].min(initial=np.inf), 1)
        matrix = sparse.csr_array(
            (np.log1p(mentions, dtype=np.float32), column.astype(np.int32), np.r_[starts, len(row)].astype(np.int32)),
            (len(starts), patterns * layout.COLUMNS_A_PATTERN),
        )
        entries = counts.select("count", "place", *QUALITIES)[row].with_columns(pl.col(QUALITIES) / pl.col("count"))
        heads = layout.interleaved(*np.divmod(pair[starts], len(concepts)))
        return cls(concepts.to_numpy(), heads, matrix, entries)

    def ends(self, candidates: Positions) -> tuple[Positions, Positions]:
        """Return the heads and the tails of these candidates."""
        return self.heads[candidates], self.heads[converse(candidates)]

    @cached_property
    def pairs(self) -> tuple[Positions, Positions]:
        """The lower and the higher concept of each pair."""
        pair = np.arange(self.matrix.shape[0])
        return self.ends(layout.candidate_of(pair, np.zeros(len(pair), np.bool_)))

    def find(self, x: Keys, y: Keys) -> Positions:
        """Return the candidates with these concepts as head and tail, or -1 where there is none."""
        size, (lower, higher) = len(self.concepts), self.pairs
        head, tail = (np.minimum(self.concepts.searchsorted(end), size - 1) for end in (x, y))
        pair = (lower * size + higher).searchsorted(np.minimum(head, tail) * size + np.maximum(head, tail))
        nearest = layout.candidate_of(np.minimum(pair, len(lower) - 1), head > tail)
        head, tail = self.ends(nearest)
        return np.where((self.concepts[head] == x) & (self.concepts[tail] == y), nearest, -1)

    def folds(self, candidates: Positions) -> Positions:
        head, tail = self.ends(candidates)
        return fold_of(self.concepts[head], self.concepts[tail])

    def matches(self, candidates: Positions) -> Matches:
        pair = layout.pair_of(candidates)
        starts = self.matrix.indptr[pair]
        sizes = self.matrix.indptr[pair + 1] - starts
        which = np.repeat(np.arange(len(candidates)), sizes)
        entry = (starts - sizes.cumsum() + sizes)[which] + np.arange(len(which))
        return Matches(which, entry, layout.seen_from(candidates[which], self.matrix.indices[entry]))

    def weighed(self, weights: Floats) -> Floats:
        """Return each candidate's entries, summed with a weight for each column, as (candidates,)."""
        return layout.interleaved(self.matrix @ weights, self.matrix @ of_converses(weights))

    @cached_property
    def candidates_matched(self) -> Floats:
        """The number of candidates in each column."""
        pairs = np.bincount(self.matrix.indices, minlength=self.matrix.shape[1]).astype(np.float32)
        return pairs + of_converses(pairs)

    @cached_property
    def mentions(self) -> Doubles:
        """The number of mentions in each column."""
        mentions: Doubles = self.matrix.expm1().sum(axis=0, dtype=np.float64)
        return mentions + of_converses(mentions)

    @cached_property
    def by_head(self) -> sparse.csc_array:
        """The entries summed over the candidates with each head, as (concepts, columns)."""
        sizes, columns = np.diff(self.matrix.indptr), self.matrix.indices
        shape = (len(self.concepts), self.matrix.shape[1])
        lower, higher = (
            sparse.csc_array((self.matrix.data, (np.repeat(head, sizes), seen)), shape)
            for head, seen in zip(self.pairs, (columns, converse(columns)), strict=True)
        )
        return lower + higher

    @cached_property
    def frequency(self) -> Floats:
        """Each concept's entries, summed."""
        sums: Floats = self.by_head.sum(axis=1)
        return sums
