"""Extraction's counts as a sparse matrix of pairs by patterns."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeVar

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from kg.facts.patterns import Floats, fold_of
from loaders.corpus.lookup import Keys, Lookup, Positions

F = TypeVar("F", np.float32, np.float64)
Singles = NDArray[np.float32]
Features = dict[str, Singles]
QUALITIES = ["opening", "closing", "plain"]
VARIANTS = 4  # columns for each pattern: in text or n-grams, times the two orders of the pair


@dataclass(frozen=True)
class Evidence:
    """Each pair of concepts has one row, and is two candidates: 2 * row has the lower concept as its head.

    A column is a pattern's index * 4, plus 2 in n-grams, plus 1 if the higher concept comes first. So for
    a candidate, `column ^ (candidate & 1)` is odd where the tail comes first. An entry is log(1 + mentions),
    and a mention is one match in text, or as many in n-grams as the rarest n-gram has.
    """

    concepts: Keys  # sorted; `ends` holds positions in it
    ends: Positions  # (candidates,): each one's head, so that its tail is at `candidate ^ 1`
    matrix: sparse.csr_array
    entries: pl.DataFrame  # beside the matrix's data: count, the QUALITIES as shares, and `row` of the counts

    @classmethod
    def of(cls, counts: pl.DataFrame, patterns: int) -> Self:
        concepts = pl.concat([counts["left"], counts["right"]]).unique().sort()
        index = Lookup(np.r_[np.uint64(0), concepts.to_numpy()])
        left, right = (index(counts[side].to_numpy()).astype(np.int64) - 1 for side in ("left", "right"))
        count, ngram = counts["count"].to_numpy(), counts["view"].to_numpy() > 0
        pair = np.minimum(left, right) * len(concepts) + np.maximum(left, right)
        column = counts["pattern"].to_numpy() * VARIANTS + ngram * 2 + (left > right)
        order = pl.DataFrame({"pair": pair, "column": column, "count": -count, "view": counts["view"]})
        row = order.select(pl.arg_sort_by(order.columns)).to_series().to_numpy()
        pair, column = pair[row], column[row]
        first = (np.diff(pair, prepend=-1) != 0) | (np.diff(column, prepend=-1) != 0)  # the largest view
        row, pair, column = row[first], pair[first], column[first]
        starts = np.flatnonzero(np.diff(pair, prepend=-1))
        mentions = count[row] / np.where(ngram[row], count[ngram].min(initial=np.inf), 1)
        matrix = sparse.csr_array(
            (
                np.log1p(mentions, dtype=np.float32),
                column.astype(np.int32),
                np.r_[starts, len(row)].astype(np.int32),
            ),
            (len(starts), patterns * VARIANTS),
        )
        entries = counts.select("count", pl.col(QUALITIES) / pl.col("count")).with_row_index("row")[row]
        ends = np.stack(np.divmod(pair[starts], len(concepts)), axis=1).ravel()
        return cls(concepts.to_numpy(), ends, matrix, entries)

    def find(self, x: Keys, y: Keys) -> Positions:
        """The candidates with these heads and tails, or -1."""
        head, tail = (np.minimum(self.concepts.searchsorted(end), len(self.concepts) - 1) for end in (x, y))
        wanted = np.minimum(head, tail) * len(self.concepts) + np.maximum(head, tail)
        found = 2 * np.minimum(self._pairs.searchsorted(wanted), len(self._pairs) - 1) + (head > tail)
        return np.where((self.concepts[self.ends[found]] == x) & (self.concepts[self.ends[found ^ 1]] == y), found, -1)

    @cached_property
    def _pairs(self) -> NDArray[np.int64]:
        return self.ends[::2] * len(self.concepts) + self.ends[1::2]

    def folds(self, candidates: Positions) -> Positions:
        return fold_of(self.concepts[self.ends[candidates]], self.concepts[self.ends[candidates ^ 1]])

    def matches(self, candidates: Positions) -> tuple[Positions, Positions, Positions]:
        """For these candidates' entries: which one has it, its position, and its column as seen by it."""
        starts = self.matrix.indptr[candidates >> 1]
        sizes = self.matrix.indptr[(candidates >> 1) + 1] - starts
        owner = np.repeat(np.arange(len(candidates)), sizes)
        at = (starts - sizes.cumsum() + sizes)[owner] + np.arange(len(owner))
        return owner, at, self.matrix.indices[at] ^ (candidates & 1)[owner]

    def weighed(self, weights: Singles) -> Singles:
        """Each candidate's entries, summed with a weight for each column."""
        return np.stack([self.matrix @ weights, self.matrix @ turned(weights)], axis=1).ravel()

    @cached_property
    def pairs_matched(self) -> Singles:
        """How many candidates each column has."""
        pairs = np.bincount(self.matrix.indices, minlength=self.matrix.shape[1]).astype(np.float32)
        return pairs + turned(pairs)

    @cached_property
    def mentions(self) -> Floats:
        """How many mentions each column has."""
        mentions: Floats = self.matrix.expm1().sum(axis=0, dtype=np.float64)
        return mentions + turned(mentions)

    @cached_property
    def by_head(self) -> sparse.csc_array:
        """(concepts, columns): the entries summed over the candidates with each head."""
        sizes, columns = np.diff(self.matrix.indptr), self.matrix.indices
        shape = (len(self.concepts), self.matrix.shape[1])
        lower, higher = (
            sparse.csc_array((self.matrix.data, (np.repeat(self.ends[end::2], sizes), columns ^ end)), shape)
            for end in (0, 1)
        )
        return lower + higher

    @cached_property
    def frequency(self) -> Singles:
        """Each concept's entries, summed."""
        sums: Singles = self.by_head.sum(axis=1)
        return sums


def turned(columns: NDArray[F]) -> NDArray[F]:
    """Values for each column, as the candidate with head and tail exchanged sees them."""
    return columns.reshape(-1, 2)[:, ::-1].ravel()
