"""The linear system behind MAD, solved by conjugate gradients on all cores."""

from concurrent.futures import Executor
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

Scores = NDArray[np.floating]
Band = tuple[slice, sparse.csr_array]  # some rows of a matrix

BAND = 250_000  # cells that fit a core's cache
FEW_LABELS = 6  # up to this many, a large graph is multiplied a label at a time, as one column fits the cache


def bands_of(graph: sparse.csr_array) -> list[Band]:
    """Return runs of rows that fit a core's cache, without the copy that slicing makes."""
    cuts = [0, *graph.indptr.searchsorted(np.arange(BAND, graph.nnz, BAND, dtype=graph.indptr.dtype)), graph.shape[0]]
    bands = []
    for low, high in pairwise(cuts):
        begin, end = graph.indptr[low], graph.indptr[high]
        band = sparse.csr_array((high - low, graph.shape[1]))
        band.data, band.indices = graph.data[begin:end], graph.indices[begin:end]
        band.indptr = graph.indptr[low : high + 1] - begin
        bands.append((slice(low, high), band))
    return bands


def row_sums(matrix: sparse.csr_array, values: Scores) -> Scores:
    """Return each row's sum of `values`, which has one value for each stored cell."""
    sums, filled = np.zeros(matrix.shape[0]), np.diff(matrix.indptr) > 0
    sums[filled] = np.add.reduceat(values, matrix.indptr[:-1][filled])
    return sums


def solve(
    own: Scores, pull: list[Band], target: Scores, tolerance: float, max_steps: int, pool: Executor
) -> tuple[Scores, int, float]:
    """Return x with (diag(`own`) + the Laplacian of `pull`) x = `target`, the number of steps, and the residual.

    x and `target` are nodes x labels. The method is conjugate gradients, preconditioned by the diagonal. All labels
    make one vector, and so share each step's length. Each core works on a band of rows at a time. `target` is
    overwritten.
    """
    solution, residual = np.zeros_like(target), target
    diagonal, move, image = (np.empty_like(target) for _ in range(3))
    by_column = target.shape[0] > BAND and target.shape[1] <= FEW_LABELS

    def precondition(rows: slice) -> tuple[float, float]:
        """Set the move that a Jacobi round would make. Return its product with the residual, and its largest part."""
        moved = np.divide(residual[rows], diagonal[rows], out=move[rows])
        return _dot(residual[rows], moved), float(np.abs(moved).max(initial=0))

    def begin(band: Band) -> tuple[float, float]:
        rows, matrix = band
        diagonal[rows] = (own[rows] + row_sums(matrix, matrix.data))[:, None]
        return precondition(rows)

    def multiply(columns: Scores | None, band: Band) -> float:
        rows, matrix = band
        pulled = matrix @ direction if columns is None else np.array([matrix @ column for column in columns]).T
        np.subtract(diagonal[rows] * direction[rows], pulled, out=image[rows])
        return _dot(direction[rows], image[rows])

    def step(length: float, band: Band) -> tuple[float, float]:
        rows, _ = band
        solution[rows] += np.multiply(direction[rows], length, out=move[rows])
        residual[rows] -= np.multiply(image[rows], length, out=move[rows])
        return precondition(rows)

    sizes, largest = zip(*pool.map(begin, pull), strict=True)
    direction, steps = move.copy(), 0
    while max(largest) > tolerance and steps < max_steps:
        columns, previous = direction.T.copy() if by_column else None, sum(sizes)
        length = previous / sum(pool.map(partial(multiply, columns), pull))
        sizes, largest = zip(*pool.map(partial(step, length), pull), strict=True)
        direction *= sum(sizes) / previous
        direction += move
        steps += 1
    return solution, steps, max(largest)


def _dot(a: Scores, b: Scores) -> float:
    """Return the inner product. It does not go through BLAS, whose sums vary with the number of cores."""
    return float(np.einsum("i,i", a.ravel(), b.ravel()))
