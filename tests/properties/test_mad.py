import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from cypher.errors import InputError
from kg.mad import Parameters, mad, mad_networkx


def directly(weights, seeds, p):
    """The formulas node by node, and a dense solve."""
    size = len(weights)
    cont, inj = np.zeros(size), np.zeros(size)
    for v, row in enumerate(weights):
        shares = row[row > 0] / row.sum()
        entropy = -(shares * np.log2(shares)).sum()
        c = np.log(p.beta) / np.log(p.beta + entropy)
        d = (1 - c) * np.sqrt(entropy) * seeds[v].any()
        if seeds[v].any() and len(shares) < 2:
            c, d = 0.01, 0.99
        cont[v], inj[v] = c / max(c + d, 1), d / max(c + d, 1)
    pull = cont[:, None] * weights + cont * weights
    system = p.mu1 * np.diag(inj) + p.mu2 * (np.diag(pull.sum(axis=1)) - pull) + p.mu3 * np.eye(size)
    return np.linalg.solve(system, np.column_stack([p.mu1 * inj[:, None] * seeds, p.mu3 * (1 - cont - inj)]))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.integers(0, 10_000), st.integers(2, 40), st.sampled_from([0.01, 1]), st.sampled_from([0.001, 0.1]))
def test_agrees_with_a_direct_solve(seed, size, mu2, mu3):
    random = np.random.default_rng(seed)
    upper = np.triu(random.uniform(0.05, 1, (size, size)) * (random.random((size, size)) < 0.15), 1)
    weights, seeds = upper + upper.T, random.random((size, 3)) * (random.random((size, 3)) < 0.1)
    parameters = Parameters(mu2=mu2, mu3=mu3, tolerance=1e-12)
    result, expected = mad(sparse.csr_array(weights), seeds, parameters), directly(weights, seeds, parameters)
    reached = np.abs(expected).sum(axis=1) > 1e-14
    assert result.converged
    np.testing.assert_allclose(result.scores, expected[:, :-1], atol=1e-7)
    np.testing.assert_allclose(result.dummy[reached], expected[reached, -1], atol=1e-7)


@pytest.mark.parametrize("tolerance", [1e-4, 1e-6])
def test_a_loose_tolerance_is_kept_in_single_precision_too(tolerance):
    upper = sparse.triu(sparse.random_array((400, 400), density=0.05, rng=0), 1)
    weights, seeds, p = (upper + upper.T).toarray(), np.eye(400, 3), Parameters(mu3=1, tolerance=tolerance)
    result = mad(sparse.csr_array(weights), seeds, p)
    np.testing.assert_allclose(result.scores, directly(weights, seeds, p)[:, :-1], atol=2 * tolerance)


def test_a_graph_large_enough_for_threads(monkeypatch):
    monkeypatch.setattr("kg.mad.solver.BAND", 10_000)
    weights = sparse.random_array((5000, 5000), density=0.005, rng=0, format="csr")
    seeds = np.eye(5000, 2)
    order = np.random.default_rng(0).permutation(5000)
    weights = weights + weights.T
    shuffled = mad(weights[order][:, order], seeds[order])
    np.testing.assert_allclose(shuffled.scores, mad(weights, seeds).scores[order], atol=1e-6)


def test_nodes_that_no_seed_reaches_are_dummy():
    graph = nx.Graph([("a", "b"), ("c", "d")])
    graph.add_node("alone")
    labels, result = mad_networkx(graph, {"a": {"sour": 1.0}})
    assert labels == ["sour"]
    assert (result.scores[:, 0] > result.dummy).tolist() == [True, True, False, False, False]
    assert result.dummy[2:].tolist() == [1, 1, 1]


def test_says_when_it_stopped_early():
    _, result = mad_networkx(nx.path_graph(50), {0: {"x": 1.0}}, Parameters(max_steps=2))
    assert (result.converged, result.steps) == (False, 2)
    assert result.residual > 1e-9


@pytest.mark.parametrize(
    ("weights", "cause"),
    [([[0, 1], [0, 0]], "symmetric"), ([[0, -1], [-1, 0]], "negative"), ([[0, np.nan], [np.nan, 0]], "finite")],
)
def test_refuses_bad_weights(weights, cause):
    with pytest.raises(InputError, match=cause):
        mad(sparse.csr_array(weights), [[1], [0]])
