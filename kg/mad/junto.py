"""MAD on the files of Junto, its reference implementation: `source target weight` and `node label score`."""

import logging
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl
from scipy import sparse

from cypher.errors import InputError
from kg.mad import Propagation
from kg.mad.solver import Scores
from loaders.support.tables import Columns, read_table

log = logging.getLogger(__name__)

MAX_SCORES = 1 << 28  # nodes times labels; the solver holds several such matrices

_EDGES = {"source": pl.String, "target": pl.String, "weight": pl.Float64}
_SEEDS = {"node": pl.String, "label": pl.String, "score": pl.Float64}


@dataclass(frozen=True)
class Problem:
    """Nodes are in the order of their first mention, and labels in alphabetical order."""

    nodes: pl.Series
    labels: list[str]
    weights: sparse.csr_array
    seeds: Scores

    def table(self, result: Propagation) -> pl.DataFrame:
        return pl.DataFrame(
            {
                "node": self.nodes,
                **dict(zip(self.labels, result.scores.T, strict=True)),
                "dummy": result.dummy,
            }
        )


def read_junto(edges_path: str | Path, seeds_path: str | Path, encoding: str = "utf-8") -> Problem:
    """Return the problem that Junto would solve for these files.

    An edge goes both ways, and the last weight of a repeated edge wins. Of a repeated seed the first wins,
    and a seed that is in no edge is passed over.
    """
    edges, seeds = _read(edges_path, _EDGES, encoding), _read(seeds_path, _SEEDS, encoding)
    nodes = edges.select(node=pl.concat_list("source", "target").explode().unique(maintain_order=True))["node"]
    for seed in seeds.filter(pl.col("label").is_in(["node", "dummy"])).head(1).to_dicts():
        problem = f"{seed['label']!r} names a column of the output: rename the label"
        raise InputError(f"{seeds_path}, line {seed['line']}: {problem}.")
    linked = seeds["node"].is_in(nodes.implode())
    if not linked.any():
        raise InputError(f"{seeds_path}: no seed's node is in an edge of {edges_path}.")
    if len(stray := seeds.filter(~linked)):
        log.warning("Passing over %d seeds that are in no edge, such as %r.", len(stray), stray["node"][0])
    seeds = seeds.filter(linked)
    labels = seeds["label"].unique().sort()
    if len(nodes) * len(labels) > MAX_SCORES:
        raise InputError(f"{len(nodes):,} nodes times {len(labels):,} labels is more than {MAX_SCORES:,} scores.")

    def numbered(column: str, names: pl.Series) -> pl.Expr:
        return pl.col(column).replace_strict(names, np.arange(len(names)))

    ends = numbered("source", nodes), numbered("target", nodes)
    once = edges.select(low=pl.min_horizontal(ends), high=pl.max_horizontal(ends), weight="weight")
    once = once.unique(["low", "high"], keep="last", maintain_order=True)
    back = once.filter(pl.col("low") != pl.col("high")).select(low="high", high="low", weight="weight")
    row, column, weight = (values.to_numpy() for values in pl.concat([once, back]))
    matrix = np.zeros((len(nodes), len(labels)))
    seeds = seeds.unique(["node", "label"], keep="first")
    node, label, score = seeds.select(numbered("node", nodes), numbered("label", labels), "score")
    matrix[node, label] = score
    weights = sparse.csr_array((weight, (row, column)), shape=(len(nodes), len(nodes)))
    return Problem(nodes, labels.to_list(), weights, matrix)


def _read(path: str | Path, columns: Columns, encoding: str) -> pl.DataFrame:
    table, number = read_table(path, columns, required=3, encoding=encoding), list(columns)[-1]
    if table.is_empty():
        raise InputError(f"{path}: no rows. Each line is `{' '.join(columns)}`, separated by tabs.")
    if len(negative := table.filter(pl.col(number) < 0)):
        raise InputError(f"{path}, line {negative['line'][0]}: the {number} is negative.")
    return table
