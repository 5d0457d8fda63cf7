"""The paper's assertion graph (WebChild, section 5), whose nodes are pairs of words and pairs of senses."""

import numpy as np
import polars as pl
from scipy import sparse

from kg.properties.attestation import Attestation
from kg.properties.population import Population
from loaders.inventory import Inventory
from loaders.matrices import Matrix, cells, strongest, symmetric

TOP_K = 3
_NODE = ["relation", "noun", "adjective"]


def graph_scores(evidence: Attestation, in_domain: Matrix) -> pl.DataFrame:
    """`relation`, `noun`, `adjective` (indices) and `score`, for the readings that domain and range leave."""
    graphs, in_range = evidence.graphs, evidence.in_range
    sides = graphs.nouns, graphs.adjectives
    pairs = graphs.candidates.filter(pl.col("stated") > 0).select("n", "a")
    for side, word, name, members in zip(sides, "na", _NODE[1:], (in_domain, in_range), strict=True):
        sense, relation = (index.astype(np.int64) for index in members.tocoo().coords)
        senses = side.links.join(pl.DataFrame({"sense": sense, "relation": relation}), "sense")
        senses = senses.select("relation", **{word: pl.col("word") + len(side.senses), name: pl.col("sense")})
        pairs = pairs.with_columns(pl.col(word) + len(side.senses))
        pairs = pairs.join(senses, [word, "relation"] if "relation" in pairs else word)
    pairs = pairs.sort(pl.all())
    words = pairs.select("relation", noun="n", adjective="a")
    nodes = pl.concat([pairs.select(_NODE), words]).unique(maintain_order=True).with_row_index("node")

    # Every edge weighs sim(n1, n2) * sim(a1, a2).
    noun_graph, adjective_graph = (graphs.relatedness(side) for side in sides)
    sense_node, word_node = (ends.join(nodes, _NODE, maintain_order="left")["node"] for ends in (pairs, words))
    weight = cells(noun_graph, pairs["n"], pairs["noun"]) * cells(adjective_graph, pairs["a"], pairs["adjective"])
    graph = Matrix((weight, (word_node, sense_node)), (len(nodes),) * 2)
    near_nouns, near_adjectives = (
        _nearest(noun_graph, sides[0], "noun"),
        _nearest(adjective_graph, sides[1], "adjective"),
    )
    for part in nodes.partition_by("relation"):
        edges = (
            part.join(near_nouns, "noun")
            .join(near_adjectives, "adjective")
            .join(part, left_on=["near noun", "near adjective"], right_on=_NODE[1:])
            .filter(pl.col("node") != pl.col("node_right"))
        )
        product = edges["noun weight"] * edges["adjective weight"]
        graph += Matrix((product, (edges["node"], edges["node_right"])), graph.shape)

    seeds = np.zeros((len(nodes), 1), np.float32)
    seeds[sense_node.filter(word_node.is_unique())] = 1
    scores = Population(symmetric(graph), seeds).populate()[:, 0]
    return nodes.select(*_NODE, score=scores).filter(pl.col("noun") < len(graphs.nouns.senses))


def _nearest(graph: Matrix, side: Inventory, name: str) -> pl.DataFrame:
    """Each sense with itself and its top k senses, and each word with itself and its top k words."""
    split = len(side.senses)
    alike = Matrix(sparse.block_diag([graph[:split, :split], graph[split:, split:]], format="csr"))
    near = (strongest(alike, TOP_K) + sparse.eye_array(graph.shape[0], dtype=np.float32)).tocoo()
    return pl.DataFrame(
        {
            name: near.row.astype(np.int64),
            f"near {name}": near.col.astype(np.int64),
            f"{name} weight": near.data,
        }
    )
