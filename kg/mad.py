"""Modified Adsorption (Talukdar and Crammer 2009), as Junto computes it. Matrices in, scores out.

The scores F solve (mu1 S + mu2 L + mu3 I) F = mu1 S Y + mu3 R, where Y holds the seeds, S their injection
probabilities, R each node's abandonment probability in the dummy column, and L is the Laplacian of the
weights scaled by the continuation probabilities. Junto runs Jacobi rounds; the matrix is symmetric positive
definite, so conjugate gradients reach the same point in far fewer steps.
"""

import os
from collections.abc import Callable, Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from cypher.errors import InputError

if TYPE_CHECKING:
    import networkx as nx

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Parameters:
    """`mu1` holds seeds to their labels, `mu2` neighbours to each other, and `mu3` all nodes to the dummy."""

    mu1: float = 1.0
    mu2: float = 0.01
    mu3: float = 0.01
    beta: float = 2.0
    tolerance: float = 1e-9
    max_steps: int = 1000

    def __post_init__(self) -> None:
        if not (self.mu1 > 0 and self.mu2 >= 0 and self.mu3 > 0 and self.beta > 1):
            raise InputError("MAD needs mu1 > 0, mu2 >= 0, mu3 > 0 and beta > 1.")


@dataclass(frozen=True)
class Propagation:
    """`residual` is the most that one more Jacobi round would move a score."""

    scores: Floats  # nodes x labels
    dummy: Floats  # nodes
    steps: int
    residual: float
    converged: bool


DEFAULTS = Parameters()


def mad(weights: sparse.sparray, seeds: ArrayLike, parameters: Parameters = DEFAULTS) -> Propagation:
    """Propagate `seeds` (nodes x labels) over symmetric, non-negative `weights` (nodes x nodes).

    A node that neither a seed nor the dummy label reaches is all dummy; Junto leaves it without any label.

    >>> chain = sparse.csr_array([[0, 1, 0], [1, 0, 1], [0, 1, 0]])
    >>> mad(chain, [[1], [0], [0]]).scores.round(2).ravel().tolist()
    [0.99, 0.37, 0.23]
    """
    graph, labels = sparse.csr_array(weights, dtype=np.float64), np.asarray(seeds, np.float64)
    _check(graph, labels)
    continuation, injection = _walk(graph, labels.sum(axis=1) > 0, parameters.beta)
    data = continuation.take(graph.indices)
    data += np.repeat(continuation, np.diff(graph.indptr))
    data *= graph.data
    pull = sparse.csr_array((data, graph.indices, graph.indptr), shape=graph.shape)
    held = parameters.mu1 * injection
    diagonal = held + parameters.mu2 * (pull @ np.ones(len(labels))) + parameters.mu3
    pull.data *= parameters.mu2
    abandonment = np.maximum(1 - continuation - injection, 0)
    target = np.column_stack([held[:, None] * labels, parameters.mu3 * abandonment])
    scores, steps, residual = _solve(diagonal, pull, target, parameters)
    scores = np.maximum(scores, 0)
    scores[~scores.any(axis=1), -1] = 1
    return Propagation(scores[:, :-1], scores[:, -1], steps, residual, residual <= parameters.tolerance)


def mad_networkx(
    graph: "nx.Graph[Any]", seeds: Mapping[Hashable, Mapping[str, float]], parameters: Parameters = DEFAULTS
) -> tuple[list[str], Propagation]:
    """MAD on an undirected graph with `weight` attributes: the sorted labels, and rows in the graph's order."""
    import networkx as nx

    if strangers := [node for node in seeds if node not in graph]:
        raise InputError(f"The seed {strangers[0]!r} is not a node of the graph.")
    labels = sorted({label for scores in seeds.values() for label in scores})
    matrix = [[seeds.get(node, {}).get(label, 0.0) for label in labels] for node in graph]
    return labels, mad(nx.to_scipy_sparse_array(graph), matrix, parameters)


def _check(graph: sparse.csr_array, labels: Floats) -> None:
    if labels.ndim != 2 or graph.shape != (len(labels), len(labels)):
        raise InputError(f"MAD needs n x n weights and n x labels seeds, not {graph.shape} and {labels.shape}.")
    if not all(values.min(initial=0) >= 0 and values.max(initial=0) < np.inf for values in (graph.data, labels)):
        raise InputError("MAD's weights and seeds must be finite and not negative.")
    probe = np.random.default_rng(0).random(len(labels))  # far cheaper than a transposition
    if not np.allclose(graph @ probe, probe @ graph, rtol=1e-5, atol=0):
        raise InputError("MAD's weights must be symmetric: add each edge in both directions.")


def _walk(graph: sparse.csr_array, seeded: NDArray[np.bool_], beta: float) -> tuple[Floats, Floats]:
    """The probabilities to continue and to inject, from the entropy of each node's transitions."""
    ones, tiny = np.ones(graph.shape[0]), np.finfo(np.float64).tiny
    degree = np.maximum(graph @ ones, tiny)
    terms = np.log2(graph.data + tiny)
    terms *= graph.data
    entropy = np.log2(degree) - sparse.csr_array((terms, graph.indices, graph.indptr), graph.shape) @ ones / degree
    entropy[entropy < 1e-12] = 0
    c = np.log(beta) / np.log(beta + entropy)
    d = np.where(seeded, (1 - c) * np.sqrt(entropy), 0)
    leaf = seeded & (d == 0)
    c[leaf], d[leaf] = 0.01, 0.99
    z = np.maximum(c + d, 1)
    return c / z, d / z


def _solve(
    diagonal: Floats, pull: sparse.csr_array, target: Floats, parameters: Parameters
) -> tuple[Floats, int, float]:
    """Conjugate gradients on (diagonal - pull) x = target for all columns at once, scaled to a unit diagonal."""
    scale = diagonal**-0.5
    pull.data *= scale.take(pull.indices)
    pull.data *= np.repeat(scale, np.diff(pull.indptr))
    scale = scale[:, None]
    residual = target * scale
    solution, direction, size, steps = np.zeros_like(target), residual.copy(), _dots(residual, residual), 0
    with ThreadPoolExecutor() as pool:
        multiply = _multiplier(pull, pool)
        while (
            worst := np.abs(residual * scale).max(initial=0)
        ) > parameters.tolerance and steps < parameters.max_steps:
            image = multiply(direction)
            length = _ratio(size, _dots(direction, image))
            solution += direction * length
            residual -= image * length
            size, previous = _dots(residual, residual), size
            direction *= _ratio(size, previous)
            direction += residual
            steps += 1
    return solution * scale, steps, float(worst)


def _multiplier(pull: sparse.csr_array, pool: ThreadPoolExecutor) -> Callable[[Floats], Floats]:
    """x -> x - pull @ x, with a band of rows for each core."""
    bands = min(os.cpu_count() or 1, 1 + pull.nnz // 100_000)
    cuts = [0, *pull.indptr.searchsorted(np.arange(1, bands) * pull.nnz // bands), pull.shape[0]]
    parts = [(slice(low, high), _band(pull, low, high)) for low, high in pairwise(cuts)]

    def multiply(x: Floats) -> Floats:
        image = np.empty_like(x)
        list(pool.map(lambda part: np.subtract(x[part[0]], part[1] @ x, out=image[part[0]]), parts))
        return image

    return multiply


def _band(matrix: sparse.csr_array, low: int, high: int) -> sparse.csr_array:
    """Rows `low` to `high`, without the copy that slicing makes."""
    begin, end = matrix.indptr[low], matrix.indptr[high]
    arrays = matrix.data[begin:end], matrix.indices[begin:end], matrix.indptr[low : high + 1] - begin
    return sparse.csr_array(arrays, shape=(high - low, matrix.shape[1]))


def _dots(a: Floats, b: Floats) -> Floats:
    dots: Floats = np.einsum("ij,ij->j", a, b)
    return dots


def _ratio(a: Floats, b: Floats) -> Floats:
    ratio: Floats = np.divide(a, b, out=np.zeros_like(a), where=b > 0)
    return ratio
