"""What the stages pull from Neo4j. Each subgraph is pulled once, when a stage first needs it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import polars as pl

from cypher.frames import Source, frame
from cypher.queries import query
from kg.properties.parameters import HYPERNYM_WEIGHT
from loaders.candidates.counting import NEGATED
from loaders.support.matrices import Matrix, matrix, positions, symmetric
from loaders.wordnet.inventory import Inventory, inventory

PAGE = 5000
_EDGES = {"source": pl.String, "target": pl.String, "weight": pl.Float32}
_CANDIDATES = {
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
    store: Source
    nouns: Inventory = field(default_factory=lambda: inventory("n"))
    adjectives: Inventory = field(default_factory=lambda: inventory("a"))

    @property
    def evidence(self) -> str | None:
        """The fingerprint of the corpus whose candidates the store has, unless their loading was cut off."""
        key: str | None = self.store.rows(query("build/evidence"))[0]["key"]
        return key

    @cached_property
    def candidates(self) -> pl.DataFrame:
        """Word pairs, with the words' indices as `n` and `a`, and `stated`, the mentions that are not denials."""
        pairs = self._pull("candidates", self.nouns.words + "#n", _CANDIDATES)
        pairs = pairs.with_columns(
            n=positions(pairs["noun"], self.nouns.words),
            a=positions(pairs["adjective"], self.adjectives.words),
        )
        return with_stated(pairs.filter(pl.col("a") >= 0).sort("n", "a"))

    @cached_property
    def gloss_mentions(self) -> pl.DataFrame:
        """The adjectives in nouns' glosses and the nouns in adjectives': `synset`, `word` and `place`."""
        senses = pl.concat([self.nouns.senses, self.adjectives.senses])
        return self._pull("mentions", senses, dict.fromkeys(("synset", "word", "place"), pl.String)).sort(pl.all())

    def overlaps(self, side: Inventory) -> Matrix:
        """Senses x senses: the overlap of glosses."""
        edges = self._related_senses[side.pos]
        return symmetric(matrix(edges["source"], side.senses, edges["target"], side.senses, edges["overlap"]))

    def relatedness(self, side: Inventory) -> Matrix:
        """The paper's graph over senses and words."""
        words = self._pull("related_words", side.nodes[len(side.senses) :], _EDGES)
        edges = pl.concat([self._related_senses[side.pos].drop("overlap"), words])
        return symmetric(matrix(edges["source"], side.nodes, edges["target"], side.nodes, edges["weight"]))

    @cached_property
    def noun_graph(self) -> Matrix:
        """Noun senses, joined by their glosses and by the taxonomy."""
        return self.overlaps(self.nouns) + HYPERNYM_WEIGHT * symmetric(self.nouns.pointers("HYPERNYM"))

    @cached_property
    def _related_senses(self) -> dict[str, pl.DataFrame]:
        schema = _EDGES | {"overlap": pl.Float32}
        return {side.pos: self._pull("related_senses", side.senses, schema) for side in (self.nouns, self.adjectives)}

    def _pull(self, name: str, ids: pl.Series, schema: Mapping[str, Any]) -> pl.DataFrame:
        pages = (ids.slice(start, PAGE).to_list() for start in range(0, len(ids), PAGE))
        return pl.concat(frame(self.store, query(f"build/{name}"), schema, ids=page) for page in pages)


def with_stated(candidates: pl.DataFrame) -> pl.DataFrame:
    """Return the candidates with `stated`, the mentions that are not denials."""
    return candidates.with_columns(stated=mentions(candidates, ~pl.col("patterns").str.starts_with(NEGATED)))


def mentions(candidates: pl.DataFrame, counted: pl.Expr) -> pl.Series:
    """Each candidate's mentions by the patterns for which `counted` holds."""
    rows = candidates.select("patterns", "mentions").with_row_index().explode("patterns", "mentions")
    totals = rows.group_by(pl.col("index").set_sorted(), maintain_order=True).agg((pl.col("mentions") * counted).sum())
    return totals["mentions"]
