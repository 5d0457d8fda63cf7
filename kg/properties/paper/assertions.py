"""The paper's assertion graph (WebChild, section 5), whose nodes are pairs of words and pairs of senses."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from kg.properties.evidence import attestations, with_evidence
from kg.properties.paper.population import Population
from kg.properties.scores import membership
from kg.properties.subgraphs import Subgraphs
from loaders.support.matrices import Matrix, cells, matrix, strongest, symmetric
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


def score_assertions(
    graphs: Subgraphs, ranges: pl.DataFrame, domains: pl.DataFrame, readings: pl.DataFrame, relations: list[str]
) -> pl.DataFrame:
    """Return `relation`, `noun`, `adjective`, `score` and the evidence of the readings that domain and range leave.

    mu2 and mu3 are tuned on the relation with the largest range, and serve for all.
    """
    nouns, adjectives = (
        Side(name, side, graphs.relatedness(side), membership(members, side.senses, relations))
        for name, side, members in (("noun", graphs.nouns, domains), ("adjective", graphs.adjectives, ranges))
    )
    pairs = graphs.candidates.filter(pl.col("stated") > 0).sort("stated", descending=True, maintain_order=True)
    glosses, scored, parameters = graphs.gloss_mentions, [], None
    glossed = matrix(glosses["synset"], graphs.nouns.senses, glosses["word"], graphs.adjectives.words)
    for relation in np.argsort(-adjectives.members.sum(axis=0), kind="stable").tolist():
        nodes, population = _graph(pairs.select("n", "a"), nouns, adjectives, relation, glossed)
        if len(nodes):
            parameters = parameters or population.tuned()
            rows = nodes.select(*_NODE, relation=pl.lit(relations[relation]), score=population.scores(parameters))
            scored.append(rows.filter(pl.col("noun") < len(graphs.nouns.senses)))
    unknown = pl.Schema(
        {"salience": pl.Float64(), "label": pl.String(), "neighbours": pl.List(pl.Int32), "inherited_from": pl.Int64()}
    )
    rows = pl.concat(scored).with_columns(pl.lit(None, dtype).alias(name) for name, dtype in unknown.items())
    return with_evidence(rows, attestations(graphs.candidates, readings))


def _graph(
    pairs: pl.DataFrame, nouns: Side, adjectives: Side, relation: int, glossed: Matrix
) -> tuple[pl.DataFrame, Population]:
    """Return one relation's nodes and their graph, in which every edge weighs sim(n1, n2) * sim(a1, a2).

    The seeds are the pairs of words with one reading left. A reading is a rival in tuning if the adjective is in the
    gloss of another sense of its noun, and not in its own. `glossed` is noun senses x adjective words.
    """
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
    readings = readings.with_columns(in_gloss=cells(glossed, readings["noun"], readings["a"]) > 0)
    marks = readings.select("seed", rival=pl.col("in_gloss").any().over("n", "a") & ~pl.col("in_gloss"))
    seeds, rivals = (np.isin(np.arange(len(nodes)), sense.filter(mark)) for mark in marks)
    return nodes, Population(symmetric(graph), seeds, rivals)
