"""Sparse matrices from tables and back, and the top-k search that keeps relatedness sparse."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any, TypeAlias

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from loaders.support.progress import progress
from loaders.support.threads import CORES, prefetched, repeatable

Matrix: TypeAlias = sparse.csr_array
Indices = NDArray[np.int64]
Floats = NDArray[np.float32]

SEARCH_ROWS = 500  # rows whose products with all others are held at a time
PAIRED_ROWS = 2000  # pairs of rows that are gathered at a time, so that they stay in the processor's cache


def positions(names: pl.Series, among: pl.Series) -> Indices:
    """Where each name stands in `among`, or -1."""
    index = among.to_frame("name").with_row_index()
    matched = names.to_frame("name").join(index, "name", "left", maintain_order="left")
    return matched["index"].cast(pl.Int64).fill_null(-1).to_numpy()


def matrix(row: pl.Series, rows: pl.Series, column: pl.Series, columns: pl.Series, values: ArrayLike = 1) -> Matrix:
    """The sums of `values` by row and column name. Names that the axes lack are left out."""
    i, j = positions(row, rows), positions(column, columns)
    kept = (i >= 0) & (j >= 0)
    data = np.broadcast_to(np.asarray(values, np.float32), len(i))[kept]
    return Matrix((data, (i[kept].astype(np.int32), j[kept].astype(np.int32))), (len(rows), len(columns)))


def table(values: Matrix, rows: pl.Series, columns: pl.Series) -> pl.DataFrame:
    """`source`, `target` and `weight` of each stored value."""
    stored = values.tocoo()
    return pl.DataFrame(
        {"source": rows.gather(stored.row), "target": columns.gather(stored.col), "weight": stored.data}
    )


def cells(values: Matrix, rows: ArrayLike, columns: ArrayLike) -> Floats:
    """The value at each pair of indices."""
    rows, columns = np.asarray(rows).copy(), np.asarray(columns).copy()  # scipy needs them writable
    values.sum_duplicates()  # which allows a binary search
    return np.asarray(values[rows, columns] if len(rows) else [], np.float32)


def mapped(values: Matrix, function: Callable[[Floats], ArrayLike]) -> Matrix:
    """`function` of each stored value."""
    return Matrix((function(values.data), values.indices.copy(), values.indptr.copy()), values.shape, np.float32)


def unit(values: Any, norm: str = "l2") -> Any:
    """Rows scaled to length 1, sparse or dense."""
    size = abs(values).sum(axis=1) if norm == "l1" else np.sqrt((values * values).sum(axis=1))
    return sparse.diags_array((1 / np.where(size > 0, size, 1)).astype(np.float32)) @ values


def tf_idf(counts: Matrix) -> Matrix:
    rarity = np.log((1 + counts.shape[0]) / (1 + np.bincount(counts.indices, minlength=counts.shape[1])))
    return Matrix(unit(counts @ sparse.diags_array(rarity.astype(np.float32))))


def nearest(vectors: Matrix, k: int, commonest: int = 2000) -> Matrix:
    """For each row, its `k` largest products with other rows.

    The search passes over features that more than `commonest` rows have, so it never visits all pairs.
    """
    if not vectors.nnz:
        return Matrix((vectors.shape[0],) * 2, dtype=np.float32)
    rare = vectors[:, np.bincount(vectors.indices, minlength=vectors.shape[1]) <= commonest]
    transposed = Matrix(rare.T)

    def search(first: int) -> Matrix:
        block = rare[first : first + SEARCH_ROWS] @ transposed
        for row, (begin, end) in enumerate(pairwise(block.indptr), first):
            values = block.data[begin:end]
            values[block.indices[begin:end] == row] = 0
            if len(values) > k:
                values[values < np.partition(values, -k)[-k]] = 0
        block.eliminate_zeros()
        advance(SEARCH_ROWS)
        return strongest(block, k)

    with progress("finding neighbours", rare.shape[0]) as advance:
        return Matrix(sparse.vstack(list(prefetched(search, range(0, rare.shape[0], SEARCH_ROWS), CORES))))


def closest(vectors: Floats, rows: Indices, among: Indices, k: int, itself: bool = True) -> tuple[Indices, Floats]:
    """For each of these `rows` of dense vectors: the `k` rows `among` with the largest products, and those."""
    targets = vectors[among].T

    def search(some: Indices) -> tuple[Indices, Floats]:
        similarity = vectors[some] @ targets
        if not itself:
            similarity[some[:, None] == among] = 0
        top = np.argpartition(similarity, -k, axis=1)[:, -k:]
        return among[top], np.take_along_axis(similarity, top, axis=1).clip(0)

    neighbours, similarities = zip(
        *prefetched(search, np.array_split(rows, len(rows) // SEARCH_ROWS + 1), CORES), strict=True
    )
    return np.concatenate(neighbours), np.concatenate(similarities)


def strongest(values: Matrix, k: int) -> Matrix:
    """The `k` largest positive values of each row; among equals, those of the first columns."""
    stored = values.tocoo()
    order = np.lexsort((stored.col, -stored.data, stored.row))
    row = stored.row[order]
    kept = order[(np.arange(len(row)) - row.searchsorted(row) < k) & (stored.data[order] > 0)]
    return Matrix((stored.data[kept], (stored.row[kept], stored.col[kept])), values.shape)


def symmetric(values: Matrix) -> Matrix:
    return Matrix(values.maximum(values.T))


def reduced(values: Matrix, dimensions: int) -> Floats:
    """The rows on their leading singular vectors, less the first, which only measures frequency."""
    from sklearn.utils.extmath import randomized_svd

    with repeatable():
        left, singular, _ = randomized_svd(values, dimensions + 1, n_iter=2, random_state=0)
    return np.asarray((left * singular**0.7)[:, 1:], np.float32)


def products(left: Any, right: Any, rows: Indices, columns: Indices) -> Floats:
    """(left @ right)[rows, columns], both sparse or both dense. Only columns in high demand are multiplied out."""
    popular = np.bincount(columns, minlength=right.shape[1]) > left.shape[0] / 20
    whole, sums = popular[columns], np.zeros(len(rows), np.float32)
    block = right[:, np.flatnonzero(popular)]
    block = left @ (block.toarray() if sparse.issparse(block) else block)
    sums[whole] = block[rows[whole], (popular.cumsum() - 1)[columns[whole]]]
    wanted = columns[~whole]
    if sparse.issparse(left):
        rest = left[rows[~whole]]
        rest.data *= cells(right, rest.indices, wanted.repeat(np.diff(rest.indptr)))
        sums[~whole] = rest.sum(axis=1)
    else:
        sums[~whole] = row_products(left, right.T, rows[~whole], wanted, partial(np.einsum, "ij,ij->i"))
    return sums


def row_products(
    left: NDArray[Any], right: NDArray[Any], rows: Indices, others: Indices, dot: Callable[..., Floats] = np.vecdot
) -> Floats:
    """The product of each of the dense `left[rows]` with the row beside it in `right[others]`."""
    cuts = range(PAIRED_ROWS, len(rows), PAIRED_ROWS)
    parts = zip(np.split(rows, cuts), np.split(others, cuts), strict=True)
    return np.concatenate([dot(left[some], right[beside]) for some, beside in parts])
