"""MAD against Jacobi rounds, scipy's `cg` and scikit-learn's LabelSpreading, all to a tolerance of 1e-6."""

from collections.abc import Callable
from functools import partial
from timeit import repeat, timeit
from unittest.mock import patch

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, cg
from sklearn.semi_supervised import LabelSpreading

from kg.mad import Parameters, mad
from kg.mad.solver import Band, Scores, row_sums

LABELS, DEGREE, TOLERANCE = 4, 10, 1e-6


def jacobi(weights: sparse.csr_array, seeds: np.ndarray, p: Parameters) -> np.ndarray:
    """Junto's iteration, as one would write it from the formulas."""
    transitions = sparse.diags_array(1 / weights.sum(axis=1)) @ weights
    transitions.data *= -np.log2(transitions.data)
    entropy = transitions.sum(axis=1).clip(0)
    c = np.log(p.beta) / np.log(p.beta + entropy)
    d = (1 - c) * np.sqrt(entropy) * seeds.any(axis=1)
    cont, inj = c / np.maximum(c + d, 1), d / np.maximum(c + d, 1)
    pull = sparse.diags_array(cont) @ weights + weights @ sparse.diags_array(cont)
    diagonal = (p.mu1 * inj + p.mu2 * pull.sum(axis=1) + p.mu3)[:, None]
    target = np.column_stack([p.mu1 * inj[:, None] * seeds, p.mu3 * (1 - cont - inj)])
    scores = np.zeros_like(target)
    while True:
        scores, previous = (target + p.mu2 * (pull @ scores)) / diagonal, scores
        if np.abs(scores - previous).max() <= p.tolerance:
            return scores[:, :-1]


def by_scipy(steps: int, own: Scores, pull: list[Band], target: Scores, *_: object) -> tuple[Scores, int, float]:
    """`kg.mad.solver.solve` by scipy's `cg`, with the same system, precision and preconditioner.

    `cg` stops by another norm, so it is given the number of `steps` in which the method reaches the tolerance.
    """
    degree = np.concatenate([row_sums(band, band.data) for _, band in pull])
    diagonal = (own + degree).astype(target.dtype).repeat(target.shape[1])

    def multiply(x: Scores) -> Scores:
        return diagonal * x - np.concatenate([band @ x.reshape(target.shape) for _, band in pull]).ravel()

    operator = partial(LinearOperator, (target.size, target.size), dtype=target.dtype)
    solution, _ = cg(operator(multiply), target.ravel(), rtol=0, maxiter=steps, M=operator(lambda x: x / diagonal))
    return solution.reshape(target.shape), steps, 0.0


def timed(work: Callable[[], object]) -> float:
    """The best of five runs, unless one takes long enough to be steady."""
    first = timeit(work, number=1)
    return first if first > 2 else min(first, *repeat(work, number=1, repeat=4))


def measure(edges: int) -> dict[str, float]:
    """On a random graph in which one node in a hundred is a seed. Each time includes the set-up."""
    random, size = np.random.default_rng(0), edges // DEGREE
    ends = np.arange(size, dtype=np.int32).repeat(DEGREE), random.integers(size, size=edges, dtype=np.int32)
    half = sparse.csr_array((random.uniform(0.1, 1, edges), ends), (size, size))
    weights, classes = half + half.T, np.where(random.random(size) < 0.01, random.integers(LABELS, size=size), -1)
    seeds, parameters = (classes[:, None] == np.arange(LABELS)).astype(float), Parameters(tolerance=TOLERANCE)
    spreading = LabelSpreading(kernel=lambda *_: sparse.csr_matrix(weights), tol=TOLERANCE, max_iter=10_000)
    ours = timed(lambda: mad(weights, seeds, parameters))
    plain = timed(lambda: jacobi(weights, seeds, parameters))
    peer = timed(lambda: spreading.fit(np.zeros((size, 1)), classes))
    result = mad(weights, seeds, parameters)
    with patch("kg.mad.solve", partial(by_scipy, result.steps)):
        np.testing.assert_allclose(mad(weights, seeds, parameters).scores, result.scores, atol=10 * TOLERANCE)
        library = timed(lambda: mad(weights, seeds, parameters))
    return {
        "seconds": ours,
        "jacobi_ratio": plain / ours,
        "cg_ratio": library / ours,
        "label_spreading_ratio": peer / ours,
    }
