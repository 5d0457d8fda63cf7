"""Replacing one part of the knowledge base, so that readers get the old part or the new one."""

import json
import os
import secrets
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from importlib.metadata import version
from typing import Any, Self

import neo4j
import polars as pl
from neo4j.exceptions import TransientError

from cypher.graph import Graph, Row, as_rows, store_errors
from cypher.layers import Layer, sync_edges, sync_nodes
from cypher.manifest import FORMAT, manifests
from cypher.queries import query
from cypher.writer import WRITING

__all__ = ["Layer", "Revision"]

WRITERS = min(os.cpu_count() or 1, 4)
DEADLOCK = "Neo.TransientError.Transaction.DeadlockDetected"


class Revision:
    """The next state of a part. Layers that it does not mention stay as they are.

        with Revision(graph, "lexicon") as revision:
            revision.nodes("Synset", "id", nouns, extra_labels=["Noun"])
            revision.edges(Layer(("HYPERNYM",), ("Synset", "id"), ("Synset", "id")), hypernyms)
            revision.publish({"inputs": ["WordNet 3.0"]})

    A part that was published before changes in one transaction, which only `publish` commits. A new
    part has no readers to protect, so it commits batch by batch and a second attempt keeps those batches.
    """

    def __init__(self, graph: Graph, part: str) -> None:
        self.graph = graph
        self.part = part
        self._resources = ExitStack()
        self._transaction: neo4j.Transaction | None = None

    def __enter__(self) -> Self:
        published = self.part in manifests(self.graph)
        [build] = self.graph.run(query("store/open_build"), {"part": self.part, "format": FORMAT}, write=True)
        self._owned: dict[str, list[str]] = json.loads(build["owned"])
        with ExitStack() as resources:
            self._session = resources.enter_context(self.graph.session(write=True))
            if published:
                self._transaction = self._session.begin_transaction(WRITING, timeout=0)
            self._resources = resources.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

    def nodes(self, label: str, key: str, frame: pl.DataFrame, extra_labels: Sequence[str] = ()) -> None:
        """Make kg's nodes that have all these labels equal to `frame`: a row a node, a column a property.

        Nodes change in place. One that has left the frame goes, with kg's edges on it, unless the user
        has given it an edge, label or property: then it loses its digest and is the user's.
        """
        labels = [label, *extra_labels]
        sync_nodes(self, labels, key, frame, self._own(f"({':'.join(labels)})", frame.columns))

    def edges(self, layer: Layer, frame: pl.DataFrame) -> None:
        """Make kg's edges in `layer` equal to `frame`.

        Its columns are `source` and `target`, which hold keys, `type` unless the layer has just one,
        and properties, where null means absent.
        """
        if "type" not in frame:
            [only] = layer.types
            frame = frame.with_columns(type=pl.lit(only))
        name = f"({layer.source[0]})-->({layer.target[0]})"
        sync_edges(self, layer, layer.types or self._own(name, frame["type"].unique()), frame)

    def rows(self, text: str, /, **params: Any) -> list[Row]:
        """The rows of a query that sees this revision's writes."""
        with store_errors():
            if self._transaction is not None:
                return list(as_rows(self._transaction.run(text, params)))
            return list(as_rows(self._session.run(neo4j.Query(text, WRITING, timeout=0), params)))

    def write(self, text: str, batches: Sequence[pl.DataFrame], parallel: bool = False) -> None:
        """Run `text` on each batch, whose columns it gets as the lists `$c0`, `$c1` and so on."""
        if parallel and self._transaction is None:
            with ThreadPoolExecutor(WRITERS) as pool:
                list(pool.map(partial(self._commit_batch, text), batches))
        else:
            for batch in batches:
                self.rows(text, **_columns(batch))

    def publish(self, details: Mapping[str, Any]) -> None:
        """Record the part's manifest, and let readers see the part. This ends the revision."""
        manifest = {
            "format": FORMAT,
            "version": version("kg"),
            "revision": secrets.token_hex(8),
            "details": json.dumps(details),
            "owned": json.dumps(self._owned),
        }
        with store_errors():
            if self.graph.claim is not None:  # Fails if the claim was lost, and another may be writing.
                self.graph.claim.run(query("store/ping")).consume()
            self._switching(True)
            self.rows(query("store/set_build"), part=self.part, properties=manifest)
            if self._transaction is not None:
                self._transaction.commit()
            self._switching(None)
        self._resources.close()

    def _commit_batch(self, text: str, batch: pl.DataFrame) -> None:
        """Of two batches in a deadlock, Neo4j lets one through and rolls back the other."""
        while True:
            with self.graph.session(write=True) as session:
                try:
                    session.run(neo4j.Query(text, WRITING, timeout=0), _columns(batch)).consume()
                    return
                except TransientError as error:
                    if error.code != DEADLOCK:
                        raise

    def _switching(self, flag: bool | None) -> None:
        """Tell readers, from outside the transaction, that they may see it half applied."""
        params = {"part": self.part, "properties": {"switching": flag}}
        self.graph.run(query("store/set_build"), params, write=True)

    def _own(self, layer: str, names: Iterable[str]) -> list[str]:
        """All the types or properties that kg has ever written in a layer, now including `names`."""
        self._owned[layer] = sorted({*self._owned.get(layer, ()), *names})
        if self._transaction is None:
            self.rows(query("store/set_build"), part=self.part, properties={"owned": json.dumps(self._owned)})
        return self._owned[layer]


def _columns(batch: pl.DataFrame) -> dict[str, Any]:
    return {f"c{i}": column.to_list() for i, column in enumerate(batch)}
