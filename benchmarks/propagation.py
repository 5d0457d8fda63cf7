"""MAD against plain Jacobi rounds in scipy and against scikit-learn's LabelSpreading, all to a tolerance of 1e-6."""

from collections.abc import Callable
from timeit import repeat, timeit

import numpy as np
from scipy import sparse
from sklearn.semi_supervised import LabelSpreading

from kg.mad import Parameters, mad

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
    return {"seconds": ours, "jacobi_ratio": plain / ours, "label_spreading_ratio": peer / ours}
