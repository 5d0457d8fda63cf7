"""The assertion graph (WebChild, section 5), on which MAD spreads labels and glosses to the pairs around them.

A node is a pair of senses. As in the paper, an edge weighs sim(n1, n2) * sim(a1, a2), and each node keeps its top k.
The graph's nodes are the seeds: pairs that are labelled, and pairs that a gloss states or contradicts. Any other
pair is joined to its nearest nodes and takes their weighted mean, which is MAD's own update for a node without a seed.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from kg.mad import mad
from kg.properties.critic.lexicon import PAIR, Lexicon
from kg.properties.critic.parameters import LEAST_NAMED, LEAST_STATED, NAMED, NEAREST, SHARPNESS, SPREADING, UNHEARD
from loaders.support.matrices import Floats, Indices, Matrix, symmetric
from loaders.support.threads import CORES, prefetched

LABELS = ["T", "P", "W"]
FROM_GLOSSES = ["gloss", "opposite"]
SEEDS = LABELS + FROM_GLOSSES
BLOCK = 2000  # pairs whose similarities are held at once
TASKS = 32  # into which a search is cut for the threads


@dataclass(frozen=True)
class Edges:
    """Each matrix is pairs x nodes: the weights from a pair to its nearest nodes of one kind."""

    labelled: Matrix
    glossed: Matrix

    def __getitem__(self, rows: Indices) -> Self:
        return replace(self, labelled=self.labelled[rows], glossed=self.glossed[rows])


@dataclass(frozen=True)
class AssertionGraph:
    lexicon: Lexicon
    nodes: pl.DataFrame  # `noun`, `adjective` and the strength of each of SEEDS, sorted by adjective

    @classmethod
    def of(cls, lexicon: Lexicon, labels: pl.DataFrame) -> Self:
        """`labels` has a `noun`, an `adjective` and their `label`."""
        marks = labels.select(*PAIR, **{name: (pl.col("label") == name).cast(pl.Float32) for name in LABELS})
        stated = lexicon.glossed.filter(pl.col("stated") >= LEAST_STATED, "in_range")
        one, other = lexicon.antonyms.nonzero()
        # A head has its antonym's many satellites as opposites. Only the few of the satellites themselves are kept.
        opposites = pl.DataFrame({"said": one, "adjective": other}).cast(pl.Int64).filter(pl.len().over("said") <= 2)
        contradicted = stated.select("noun", opposite="stated", said="adjective").join(opposites, "said")
        seeds = [marks, stated.select(*PAIR, gloss="stated"), contradicted.select(*PAIR, "opposite")]
        nodes = pl.concat(seeds, how="diagonal_relaxed").group_by(PAIR).agg(pl.col(SEEDS).max().fill_null(0))
        return cls(lexicon, nodes.sort("adjective", "noun"))

    def places(self, pairs: pl.DataFrame) -> Indices:
        """Return the row in `nodes` of each of these pairs, which must be nodes."""
        return pairs.join(self.nodes.with_row_index(), PAIR, maintain_order="left")["index"].to_numpy().astype(np.int64)

    def edges(self, pairs: pl.DataFrame) -> Edges:
        """Return the edges of any pairs. Labels and glosses each get the top k, so neither crowds the other out."""
        labelled, glossed = (self.nodes.select(kind).sum_horizontal().to_numpy() > 0 for kind in (LABELS, FROM_GLOSSES))
        return Edges(self._nearest(pairs, labelled), self._nearest(pairs, glossed))

    def spread(self, edges: Edges, hidden: ArrayLike = ()) -> Floats:
        """Return MAD's scores, nodes x SEEDS. `edges` are the nodes' own, and the `hidden` nodes lose their labels."""
        seeds = self.nodes.select(SEEDS).to_numpy().copy()
        seeds[np.asarray(hidden, np.int64), : len(LABELS)] = 0
        return mad(symmetric(edges.labelled.maximum(edges.glossed)), seeds, SPREADING).scores.astype(np.float32)

    def labelled_neighbours(self, pairs: pl.DataFrame, edges: Edges) -> pl.DataFrame:
        """Return the pairs that have `neighbours`: the nouns of their nearest nodes that are labelled typical."""
        found = edges.labelled.tocoo()
        near: pl.DataFrame = self.nodes[found.col].select("T", neighbour="noun", weight=found.data)
        near = pl.concat([pairs[found.row], near], how="horizontal").filter(
            pl.col("T") > 0, pl.col("weight") >= LEAST_NAMED
        )
        near = near.filter(pl.col("neighbour") != pl.col("noun")).sort(-pl.col("weight"), "neighbour")
        return near.group_by(PAIR).agg(neighbours=pl.col("neighbour").unique(maintain_order=True).head(NAMED))

    def _nearest(self, pairs: pl.DataFrame, among: NDArray[np.bool_]) -> Matrix:
        """Return pairs x nodes: the weights from each pair to its nearest nodes `among` some, itself apart."""
        vectors, synonyms = np.asarray(self.lexicon.nouns), self.lexicon.synonyms.copy()  # slices of maps are slow
        nouns, adjectives = (self.nodes[name].to_numpy() for name in PAIR)
        starts = adjectives.searchsorted(np.arange(synonyms.shape[0] + 1))

        def search(block: tuple[int, list[int], list[int]]) -> tuple[Floats, Indices, Indices]:
            adjective, rows, asked = block
            span = slice(synonyms.indptr[adjective], synonyms.indptr[adjective + 1])
            alike, likeness = synonyms.indices[span], synonyms.data[span]
            pool = np.concatenate([np.arange(starts[other], starts[other + 1]) for other in alike])
            likeness = likeness.repeat(starts[alike + 1] - starts[alike])[among[pool]]
            pool = pool[among[pool]]
            similarity = vectors[asked] @ (vectors[nouns[pool]] * likeness[:, None] ** (2 / SHARPNESS)).T
            same = np.flatnonzero(adjectives[pool] == adjective)
            _, row, column = np.intersect1d(asked, nouns[pool[same]], assume_unique=True, return_indices=True)
            similarity[row, same[column]] = 0
            first = max(len(pool) - NEAREST, 0)
            top = np.argpartition(similarity, first, axis=1)[:, first:] if first else np.indices(similarity.shape)[1]
            weights = np.take_along_axis(similarity, top, axis=1).clip(0) ** SHARPNESS
            return weights.ravel(), np.repeat(rows, top.shape[1]), pool[top].ravel()

        def search_all(some: pl.DataFrame) -> list[tuple[Floats, Indices, Indices]]:
            return list(map(search, some.iter_rows()))

        has_nodes = synonyms @ np.bincount(adjectives[among], minlength=synonyms.shape[0]) > 0
        asking = pairs.select(PAIR).with_row_index().filter(has_nodes[pairs["adjective"].to_numpy()])
        if asking.is_empty():
            return Matrix((len(pairs), len(self.nodes)), dtype=np.float32)
        part = (pl.int_range(pl.len()).over("adjective") // BLOCK).alias("part")
        blocks = asking.group_by("adjective", part, maintain_order=True).agg("index", "noun").drop("part")
        found = chain.from_iterable(prefetched(search_all, blocks.iter_slices(len(blocks) // TASKS + 1), CORES))
        weights, rows, columns = map(np.concatenate, zip(*found, strict=True))
        return Matrix((weights, (rows, columns)), (len(pairs), len(self.nodes)))


def spread_signals(edges: Edges, scores: Floats) -> Iterator[tuple[str, Floats]]:
    """Yield what reaches each pair along its edges, from MAD's `scores` (nodes x SEEDS)."""
    for kind, weights in (("labelled", edges.labelled), ("glossed", edges.glossed)):
        heard, nearest = (dict(zip(SEEDS, (each @ scores).T, strict=True)) for each in (weights, weights.power(3)))
        judged = np.sum([heard[label] for label in LABELS], axis=0) + UNHEARD
        yield f"labels from {kind}", judged
        for label in ("T", "W"):
            yield f"share of {label} from {kind}", heard[label] / judged
        for seed in FROM_GLOSSES:
            yield f"{seed} from {kind}", heard[seed]
        yield f"gloss against opposite from {kind}", (heard["gloss"] + UNHEARD) / (heard["opposite"] + UNHEARD)
        for seed in LABELS if kind == "labelled" else ["gloss"]:
            yield f"{seed} from the very nearest", nearest[seed]
