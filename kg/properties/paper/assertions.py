"""The paper's assertion graph (WebChild, section 5), whose nodes are pairs of words and pairs of senses."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from kg.properties.attestation import Attestation
from kg.properties.population import Population
from loaders.support.matrices import Matrix, cells, strongest, symmetric
from loaders.wordnet.inventory import Inventory

TOP_K = 3  # neighbours of a word or sense, and readings of a pair of words
MOST_PAIRS = 100_000  # of words in a relation: the paper's ranges and domains prune too little to bound the graph
_NODE = ["noun", "adjective"]


@dataclass(frozen=True)
class Side:
    """The nouns' or the adjectives' half of the graph. Words are numbered after the senses."""

    name: str
    inventory: Inventory
    relatedness: Matrix
    members: Matrix  # senses x relations

    def senses(self, relation: int) -> pl.DataFrame:
        """Each word's senses in the relation's domain or range, with the weight between word and sense."""
        links = self.inventory.links.filter(self.members[:, relation].toarray()[self.inventory.links["sense"]] > 0)
        node = links["word"] + len(self.inventory.senses)
        weight = cells(self.relatedness, node, links["sense"])
        columns = {self.name[0]: links["word"], f"{self.name} word": node, self.name: links["sense"]}
        return pl.DataFrame(columns | {f"{self.name} weight": pl.Series(weight)})

    @cached_property
    def nearest(self) -> pl.DataFrame:
        """Each sense with itself and its top k senses, and each word with itself and its top k words."""
        graph, split = self.relatedness, len(self.inventory.senses)
        alike = Matrix(sparse.block_diag([graph[:split, :split], graph[split:, split:]], format="csr"))
        near = (strongest(alike, TOP_K) + sparse.eye_array(graph.shape[0], dtype=np.float32)).tocoo()
        ends = {self.name: near.row.astype(np.int64), f"near {self.name}": near.col.astype(np.int64)}
        return pl.DataFrame(ends | {f"{self.name} weight": near.data})


def graph_scores(evidence: Attestation, in_domain: Matrix) -> pl.DataFrame:
    """`relation`, `noun`, `adjective` (indices) and `score`, for the readings that domain and range leave."""
    graphs, scored, parameters = evidence.graphs, [], None
    nouns = Side("noun", graphs.nouns, graphs.relatedness(graphs.nouns), in_domain)
    adjectives = Side("adjective", graphs.adjectives, graphs.relatedness(graphs.adjectives), evidence.in_range)
    pairs = graphs.candidates.filter(pl.col("stated") > 0).sort("stated", descending=True, maintain_order=True)
    for relation in range(in_domain.shape[1]):
        nodes, population = _graph(pairs.select("n", "a"), nouns, adjectives, relation)
        if len(nodes):
            parameters = parameters or replace(population.tuned(), tolerance=1e-4)
            rows = nodes.select(pl.lit(relation, pl.Int64).alias("relation"), *_NODE)
            rows = rows.with_columns(score=population.scores(parameters)[:, 0])
            scored.append(rows.filter(pl.col("noun") < len(graphs.nouns.senses)))
    return pl.concat(scored)


def _graph(pairs: pl.DataFrame, nouns: Side, adjectives: Side, relation: int) -> tuple[pl.DataFrame, Population]:
    """Every edge weighs sim(n1, n2) * sim(a1, a2). The seeds are the pairs of words with one reading left."""
    domain, range_ = nouns.senses(relation), adjectives.senses(relation)
    product = (pl.col("noun weight") * pl.col("adjective weight")).alias("weight")
    pairs = pairs.filter(pl.col("n").is_in(domain["n"].implode()), pl.col("a").is_in(range_["a"].implode()))
    readings = (
        pairs.head(MOST_PAIRS)
        .join(range_, "a")
        .join(domain, "n")
        .with_columns(product, seed=pl.len().over("n", "a") == 1)
        .sort("n", "a", -pl.col("weight"), *_NODE)
        .filter(pl.int_range(pl.len()).over("n", "a") < TOP_K)
    )
    words = readings.select(noun="noun word", adjective="adjective word")
    nodes = pl.concat([readings.select(_NODE), words]).unique(maintain_order=True).with_row_index("node")
    sense, word = (ends.join(nodes, _NODE, maintain_order="left")["node"] for ends in (readings, words))
    alike = (
        nodes.join(nouns.nearest, "noun")
        .join(adjectives.nearest, "adjective")
        .join(nodes, left_on=["near noun", "near adjective"], right_on=_NODE)
        .filter(pl.col("node") != pl.col("node_right"))
        .select(product, "node", other="node_right")
    )
    edges = pl.concat([alike, readings.select("weight", node=word, other=sense)])
    graph = Matrix((edges["weight"], (edges["node"], edges["other"])), (len(nodes), len(nodes)))
    seeds = np.zeros((len(nodes), 1), np.float32)
    seeds[sense.filter(readings["seed"])] = 1
    return nodes, Population(symmetric(graph), seeds)
