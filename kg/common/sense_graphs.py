"""The graphs of related senses on which MAD runs, pulled from Neo4j.

Every store of one release has the same ones, so they are pulled once for a machine.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import polars as pl

from cypher.frames import Source, frame
from cypher.queries import query
from cypher.store.manifest import manifests
from loaders.lexicon import relatedness_version
from loaders.support.cache import is_cached
from loaders.support.checkpoints import cached_table
from loaders.support.matrices import Matrix, positions, symmetric
from loaders.support.progress import progress
from loaders.wordnet.inventory import inventory

PAGE = 5000
HYPERNYM_WEIGHT = 0.3  # in the graph of nouns, beside the overlap of glosses, which weighs up to 1
EDGES = {"source": pl.String, "target": pl.String, "weight": pl.Float32}


@dataclass(frozen=True)
class SenseGraphs:
    """Senses are numbered as in their inventories. No `store` is needed if they `are_pulled`."""

    store: Source | None

    @staticmethod
    def are_pulled() -> bool:
        return all(is_cached(f"derived-pulled-{pos}-{relatedness_version()}") for pos in "na")

    @cached_property
    def version(self) -> str | None:
        """The fingerprint of the store's relatedness. One that has facts alone has none."""
        if self.store is None:
            return relatedness_version()
        part = manifests(self.store).get("relatedness")
        return str(part.details["version"]) if part else None

    @cached_property
    def nouns(self) -> Matrix:
        """Noun senses, joined by their glosses and by the taxonomy."""
        return self.related("n", "overlap") + HYPERNYM_WEIGHT * symmetric(inventory("n").pointers("HYPERNYM"))

    def related(self, pos: str, measure: str) -> Matrix:
        """Return senses x senses: the `weight` or the `overlap` of their RELATED edges."""
        size = len(inventory(pos).senses)
        if self.version is None:
            return Matrix((size, size), dtype="float32")
        edges = cached_table(f"pulled-{pos}-{self.version}", lambda: self._pull(pos))
        ends = edges["source"].to_numpy(), edges["target"].to_numpy()
        return symmetric(Matrix((edges[measure].to_numpy(), ends), (size, size)))

    def _pull(self, pos: str) -> pl.DataFrame:
        assert self.store is not None
        senses = inventory(pos).senses
        edges = pull(self.store, "related_senses", senses, EDGES | {"overlap": pl.Float32})
        ends = [pl.Series(end, positions(edges[end], senses), pl.Int32) for end in ("source", "target")]
        return edges.with_columns(ends).filter(pl.col("target") >= 0)


def pull(store: Source, name: str, ids: pl.Series, schema: Mapping[str, Any]) -> pl.DataFrame:
    """Return the rows of `cypher/build/<name>.cypher` for all these ids."""
    pages = []
    with progress("pulling from Neo4j", len(ids)) as advance:
        for start in range(0, len(ids), PAGE):
            pages.append(frame(store, query(f"build/{name}"), schema, ids=ids.slice(start, PAGE).to_list()))
            advance(PAGE)
    return pl.concat(pages)
