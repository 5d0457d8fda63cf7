"""What the stages read: the corpus's candidates, and the graphs that they pull from Neo4j when they first need them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import polars as pl
from scipy import sparse

from cypher.frames import Source
from kg.common.sense_graphs import EDGES, SenseGraphs, pull
from loaders.candidates.counting import NEGATED
from loaders.evidence import related_words
from loaders.support.matrices import Matrix, matrix, positions, symmetric
from loaders.wordnet.inventory import Inventory, inventory

_CANDIDATES: dict[str, Any] = {
    "noun": pl.String,
    "adjective": pl.String,
    "count": pl.Int64,
    "patterns": pl.List(pl.String),
    "mentions": pl.List(pl.Float32),
    "ngrams": pl.Float32,
    "files": pl.Int32,
}


@dataclass(frozen=True)
class Subgraphs:
    """A build has the candidates that it `scanned` at hand. It then needs a `store` only as `SenseGraphs` do."""

    store: Source | None
    scanned: Callable[[], pl.DataFrame] | None = None
    nouns: Inventory = field(default_factory=lambda: inventory("n"))
    adjectives: Inventory = field(default_factory=lambda: inventory("a"))

    @cached_property
    def candidates(self) -> pl.DataFrame:
        """Word pairs, with the words' indices as `n` and `a`, and `stated`, the mentions that are not denials."""
        if self.scanned:
            pairs = self.scanned().select(list(_CANDIDATES)).cast(pl.Schema(_CANDIDATES))
        else:
            pairs = self._pull("candidates", self.nouns.words + "#n", _CANDIDATES)
        pairs = pairs.with_columns(
            n=positions(pairs["noun"], self.nouns.words),
            a=positions(pairs["adjective"], self.adjectives.words),
        )
        return with_stated(pairs.filter(pl.col("n") >= 0, pl.col("a") >= 0).sort("n", "a"))

    @cached_property
    def gloss_mentions(self) -> pl.DataFrame:
        """The adjectives in nouns' glosses and the nouns in adjectives': `synset`, `word` and `place`."""
        senses = pl.concat([self.nouns.senses, self.adjectives.senses])
        return self._pull("mentions", senses, dict.fromkeys(("synset", "word", "place"), pl.String)).sort(pl.all())

    @cached_property
    def noun_graph(self) -> Matrix:
        return SenseGraphs(self.store).nouns

    def overlaps(self, side: Inventory) -> Matrix:
        """Senses x senses: the overlap of glosses."""
        return SenseGraphs(self.store).related(side.pos, "overlap")

    def relatedness(self, side: Inventory) -> Matrix:
        """The paper's graph over senses and words."""
        senses = sparse.block_diag(
            [SenseGraphs(self.store).related(side.pos, "weight"), Matrix((len(side.words),) * 2)]
        )
        edges = self._related_words
        return Matrix(
            senses + symmetric(matrix(edges["source"], side.nodes, edges["target"], side.nodes, edges["weight"])),
            dtype="float32",
        )

    @cached_property
    def _related_words(self) -> pl.DataFrame:
        """Only the paper's method stores them. For its baselines on another build, they are computed here."""
        edges = self._pull("related_words", pl.concat([self.nouns.words + "#n", self.adjectives.words + "#a"]), EDGES)
        return edges if len(edges) else pl.concat(related_words(self.candidates))

    def _pull(self, name: str, ids: pl.Series, schema: Mapping[str, Any]) -> pl.DataFrame:
        assert self.store is not None
        return pull(self.store, name, ids, schema)


def with_stated(candidates: pl.DataFrame) -> pl.DataFrame:
    """Return the candidates with `stated`, the mentions that are not denials."""
    return candidates.with_columns(stated=mentions(candidates, ~pl.col("patterns").str.starts_with(NEGATED)))


def mentions(candidates: pl.DataFrame, counted: pl.Expr) -> pl.Series:
    """Each candidate's mentions by the patterns for which `counted` holds."""
    rows = candidates.select("patterns", "mentions").with_row_index().explode("patterns", "mentions")
    totals = rows.group_by(pl.col("index").set_sorted(), maintain_order=True).agg((pl.col("mentions") * counted).sum())
    return totals["mentions"]
