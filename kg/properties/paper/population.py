"""The procedure that sections 3, 4 and 5 share: a graph, seeds, MAD, and a comparison with the dummy label."""

import logging
from dataclasses import dataclass, replace
from itertools import product

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from kg.mad import Parameters, mad
from loaders.support.matrices import Floats, Matrix

log = logging.getLogger(__name__)

Mask = NDArray[np.bool_]

HELD_OUT = 0.3  # of the seeds, as in the paper
# The paper gives no grid. This one spans accepting nearly every node and accepting little but the seeds.
GRID = [Parameters(mu2=mu2, mu3=mu3, tolerance=1e-3) for mu2, mu3 in product((0.01, 0.1), (0.01, 0.1, 1))]
TOLERANCE = 1e-4


@dataclass(frozen=True)
class Population:
    """`graph` is nodes x nodes. `seeds` marks the nodes that have the label, and `rivals` some that should not."""

    graph: Matrix
    seeds: Mask
    rivals: Mask

    def scores(self, parameters: Parameters) -> Floats:
        """Return each node's share of the label against the dummy: above one half, the paper accepts it."""
        result = mad(self.graph, self.seeds[:, None], parameters)
        return np.asarray(result.scores[:, 0] / (result.scores[:, 0] + result.dummy + 1e-12), np.float32)

    def tuned(self) -> Parameters:
        """Return the mu2 and mu3 that best accept the held-out seeds and reject the rivals.

        The paper names only held-out seeds, but with those alone the best setting is the one that accepts everything.
        """
        held = self.seeds & (np.random.default_rng(0).random(len(self.seeds)) < HELD_OUT)
        rest, rivals = replace(self, seeds=self.seeds & ~held), self.rivals & ~self.seeds

        def merit(parameters: Parameters) -> float:
            accepted = rest.scores(parameters) > 0.5
            return float(accepted[held].sum() / (held.sum() + 1) - accepted[rivals].sum() / (rivals.sum() + 1))

        best = max(GRID, key=merit)
        log.info("  MAD on %s nodes, with mu2 = %g and mu3 = %g", f"{len(held):,}", best.mu2, best.mu3)
        return replace(best, tolerance=TOLERANCE)


def populate_each(graph: Matrix, candidates: Mask, seeds: Mask, rivals: Mask) -> Floats:
    """Return nodes x relations, as the three masks are. Each relation runs on the subgraph of its own candidates."""
    members = [np.flatnonzero(column) for column in candidates.T]
    side_by_side = Matrix(sparse.block_diag([graph[nodes][:, nodes] for nodes in members], format="csr"))
    population = Population(side_by_side, seeds.T[candidates.T], rivals.T[candidates.T])
    scores = np.zeros(candidates.shape, np.float32)
    scores.T[candidates.T] = population.scores(population.tuned())
    return scores
