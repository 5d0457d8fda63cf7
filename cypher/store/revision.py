"""Replacing one part of the knowledge base, so that readers get the old part or the new one."""

import json
import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any, Self

import neo4j
import polars as pl
from neo4j.exceptions import TransientError

from cypher.graph import Graph, Row, as_rows, store_errors
from cypher.queries import fill, query, quote
from cypher.store.draft import Draft, Kind, Layer
from cypher.store.layers import retire_nodes, sync_annotations, sync_edges, sync_nodes
from cypher.store.manifest import manifests
from cypher.store.writer import WRITING

WRITERS = min(os.cpu_count() or 1, 4)
DEADLOCK = "Neo.TransientError.Transaction.DeadlockDetected"


class Revision(Draft):
    """A draft that is written to a running database.

    A part that was published before changes in one transaction, which only `publish` commits. A new
    part has no readers to protect, so it commits batch by batch and a second attempt keeps those batches.
    """

    def __init__(self, graph: Graph, part: str) -> None:
        super().__init__(part)
        self.graph = graph
        self._resources = ExitStack()
        self._transaction: neo4j.Transaction | None = None
        self._vanished: dict[tuple[str, ...], pl.DataFrame] = {}  # The nodes to retire, by their labels.
        self._ids: dict[Kind, pl.DataFrame] = {}

    def __enter__(self) -> Self:
        self.last = manifests(self.graph).get(self.part)
        [build] = self.graph.run(query("store/open_build"), {"record": self._record}, write=True)
        self._owned = json.loads(build["owned"])
        with ExitStack() as resources:
            self._session = resources.enter_context(self.graph.session(write=True))
            if self.last:
                self.atomically()
            self._resources = resources.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._resources.close()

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

    def ids(self, kind: Kind) -> pl.DataFrame:
        """The `key` and Neo4j's `id` of every node of a kind. Ids save two index lookups for each edge."""
        if kind not in self._ids:
            [row] = self.rows(fill("store/node_ids", label=quote(kind[0]), key=quote(kind[1])))
            self._ids[kind] = pl.DataFrame(row, {"key": pl.String, "id": pl.Int64})
        return self._ids[kind]

    def atomically(self) -> None:
        """From here on, write in one transaction, even if the part is new."""
        if self._transaction is None:
            self._transaction = self._session.begin_transaction(WRITING, timeout=0)

    def _nodes(self, labels: list[str], key: str, rows: pl.DataFrame) -> None:
        self._vanished[tuple(labels)] = sync_nodes(self, labels, key, rows)
        self._ids = {kind: ids for kind, ids in self._ids.items() if kind[0] not in labels}

    def _annotate(self, kind: Kind, digest: str, rows: pl.DataFrame) -> None:
        sync_annotations(self, kind, digest, rows)

    def _edges(self, layer: Layer, rows: pl.DataFrame, properties: list[str]) -> None:
        sync_edges(self, layer, rows, properties)

    def _publish(self, record: dict[str, Any]) -> None:
        for nodes in self._vanished.values():  # Only now is it known which of their edges are the user's.
            retire_nodes(self, nodes)
        with store_errors():
            if self.graph.claim is not None:  # Fails if the claim was lost, and another may be writing.
                self.graph.claim.run(query("store/ping")).consume()
            self._switching(True)
            self.rows(query("store/set_build"), part=self.part, properties=record)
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
        """What is committed batch by batch must be on record first, in case the attempt ends there."""
        owned = super()._own(layer, names)
        if self._transaction is None:
            self.rows(query("store/set_build"), part=self.part, properties=self._record)
        return owned


def _columns(batch: pl.DataFrame) -> dict[str, Any]:
    return {f"c{i}": column.to_list() for i, column in enumerate(batch)}
