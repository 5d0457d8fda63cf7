"""Modified Adsorption (Talukdar and Crammer 2009), as Junto computes it. Matrices in, scores out.

The scores F solve (mu1 S + mu2 L + mu3 I) F = mu1 S Y + mu3 R, where Y holds the seeds, S their injection
probabilities, R each node's abandonment probability in the dummy column, and L is the Laplacian of the
weights scaled by the continuation probabilities. Junto runs Jacobi rounds; the matrix is symmetric positive
definite, so conjugate gradients reach the same point in far fewer steps.
"""

import os
from collections.abc import Hashable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from cypher.errors import InputError
from kg.mad.solver import Band, Scores, bands_of, row_sums, solve

if TYPE_CHECKING:
    import networkx as nx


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

    scores: Scores  # nodes x labels
    dummy: Scores  # nodes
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
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        symmetric, bands = pool.submit(_is_symmetric, graph), bands_of(graph)
        entropy = np.concatenate(list(pool.map(_entropy, bands)))
        continuation, injection = _walk(entropy, labels @ np.ones(labels.shape[1]) > 0, parameters.beta)
        if not symmetric.result():
            raise InputError("MAD's weights must be symmetric: add each edge in both directions.")
        precision = _precision(graph, labels, parameters.tolerance)
        pull = list(pool.map(partial(_pull, (parameters.mu2 * continuation).astype(precision)), bands))
        held, abandonment = parameters.mu1 * injection, np.maximum(1 - continuation - injection, 0)
        target = np.empty((len(labels), labels.shape[1] + 1), precision)
        target[:, :-1], target[:, -1] = held[:, None] * labels, parameters.mu3 * abandonment
        scores, steps, residual = solve(
            held + parameters.mu3, pull, target, parameters.tolerance, parameters.max_steps, pool
        )
    scores = np.maximum(scores, 0, dtype=np.float64)
    scores[scores @ np.ones(scores.shape[1]) == 0, -1] = 1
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


def _check(graph: sparse.csr_array, labels: Scores) -> None:
    if labels.ndim != 2 or graph.shape != (len(labels), len(labels)):
        raise InputError(f"MAD needs n x n weights and n x labels seeds, not {graph.shape} and {labels.shape}.")
    if not all(values.min(initial=0) >= 0 and values.max(initial=0) < np.inf for values in (graph.data, labels)):
        raise InputError("MAD's weights and seeds must be finite and not negative.")


def _is_symmetric(graph: sparse.csr_array) -> bool:
    probe = np.random.default_rng(0).random(graph.shape[0])  # far cheaper than a transposition
    return np.allclose(graph @ probe, probe @ graph, rtol=1e-5, atol=0)


def _entropy(band: Band) -> Scores:
    """Return H, the entropy in bits of a step from each of the band's nodes to one of its neighbours."""
    (_, weights), tiny = band, np.finfo(np.float64).tiny
    degree = np.maximum(row_sums(weights, weights.data), tiny)
    terms = weights.data + tiny
    np.log2(terms, out=terms)
    terms *= weights.data
    entropy = np.log2(degree) - row_sums(weights, terms) / degree
    return np.where(entropy < 1e-12, 0, entropy)


def _walk(entropy: Scores, seeded: NDArray[np.bool_], beta: float) -> tuple[Scores, Scores]:
    """Return each node's probabilities that a random walk continues there, and that it takes the node's seed."""
    c = np.log(beta) / np.log(beta + entropy)
    d = np.where(seeded, (1 - c) * np.sqrt(entropy), 0)
    leaf = seeded & (d == 0)  # Junto's own rule for a seed with one neighbour
    c[leaf], d[leaf] = 0.01, 0.99
    z = np.maximum(c + d, 1)
    return c / z, d / z


def _precision(graph: sparse.csr_array, labels: Scores, tolerance: float) -> type[np.floating]:
    """Single precision is faster, and serves if the rounding in the longest row's sum stays within the tolerance."""
    rounding = np.finfo(np.float32).eps * np.sqrt(np.diff(graph.indptr).max(initial=1)) * labels.max(initial=1)
    return np.float32 if rounding <= tolerance and graph.data.max(initial=0) < 1e12 else np.float64


def _pull(continuation: Scores, band: Band) -> Band:
    """Return each weight times the continuation probabilities of both its ends."""
    rows, weights = band
    data = continuation.take(weights.indices)
    data += continuation[rows].repeat(np.diff(weights.indptr))
    data *= weights.data
    return rows, sparse.csr_array((data, weights.indices, weights.indptr), weights.shape)
