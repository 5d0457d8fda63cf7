"""The one procedure behind ranges, domains and assertions: candidates, a graph, seeds, MAD, a verdict."""

import logging
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from kg.mad import Parameters, mad
from loaders.support.matrices import Matrix

log = logging.getLogger(__name__)

Scores = NDArray[np.float32]  # nodes x labels
Mask = NDArray[np.bool_]

LEAST_SCORE = 0.1
HELD_OUT = 0.3
GRID = [Parameters(mu2=mu2, mu3=mu3, tolerance=1e-3) for mu2, mu3 in product((0.1, 1), (0.001, 0.01))]
TUNING_LABELS = 6


@dataclass(frozen=True)
class Population:
    """`seeds` speak for each label and `rivals` against it. The paper has no rivals, only the dummy label."""

    graph: Matrix
    seeds: Scores
    rivals: Scores | None = None

    def scores(self, parameters: Parameters) -> Scores:
        """Above one half where the label beats the dummy and its rivals together."""
        labels = self.seeds.shape[1]
        result = mad(
            self.graph,
            self.seeds if self.rivals is None else np.hstack([self.seeds, self.rivals]),
            parameters,
        )
        if not result.converged:
            log.warning("MAD stopped after %d steps at a residual of %.2g", result.steps, result.residual)
        own, against = result.scores[:, :labels], 0 if self.rivals is None else result.scores[:, labels:]
        return np.asarray(own / (own + against + result.dummy[:, None] + 1e-12), np.float32)

    def tuned(self) -> Parameters:
        """The mu2 and mu3 that best recover 30% of the seeds, rivals too, from the others."""
        few = self._labels(np.argsort(-self.seeds.sum(axis=0), kind="stable")[:TUNING_LABELS])
        held = (np.random.default_rng(0).random(len(self.seeds)) < HELD_OUT)[:, None]
        rivals = np.zeros_like(few.seeds) if few.rivals is None else few.rivals
        rest = replace(few, seeds=few.seeds * ~held, rivals=None if few.rivals is None else rivals * ~held)
        true, false = held & (few.seeds > rivals), held & (few.seeds < rivals)

        def f1(parameters: Parameters) -> float:
            accepted = rest.scores(parameters) > 0.5
            return float(2 * (accepted & true).sum() / (true.sum() + (accepted & (true | false)).sum() + 1))

        return max(GRID, key=f1)

    def populate(self) -> Scores:
        parameters = self.tuned()
        log.info(
            "  MAD on %s nodes, with mu2 = %g and mu3 = %g",
            f"{len(self.seeds):,}",
            parameters.mu2,
            parameters.mu3,
        )
        return self.scores(replace(parameters, tolerance=1e-4))

    def _labels(self, chosen: NDArray[np.intp]) -> Self:
        return replace(
            self, seeds=self.seeds[:, chosen], rivals=None if self.rivals is None else self.rivals[:, chosen]
        )


def populate_each(graph: Matrix, seeds: Scores, candidates: Mask) -> Scores:
    """The paper's way: each relation by itself, on the subgraph of its own candidates."""
    members = [np.flatnonzero(column) for column in candidates.T]
    side_by_side = Matrix(sparse.block_diag([graph[nodes][:, nodes] for nodes in members], format="csr"))
    scores = np.zeros_like(seeds)
    scores.T[candidates.T] = Population(side_by_side, seeds.T[candidates.T][:, None]).populate()[:, 0]
    return scores


def verdicts(scores: Scores, synsets: pl.Series, relations: list[str]) -> pl.DataFrame:
    """`relation`, `synset`, `score` and `accepted` for the senses that were not ruled out at once."""
    relation, sense = np.nonzero(scores[: len(synsets)].T >= LEAST_SCORE)
    rows = {"relation": pl.Series(relations).gather(relation), "synset": synsets.gather(sense)}
    score = pl.Series(scores[sense, relation], dtype=pl.Float64).round(3)
    return pl.DataFrame(rows).with_columns(score=score, accepted=score > 0.5)
