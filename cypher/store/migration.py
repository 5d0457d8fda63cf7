"""The one transaction in which a store changes its format. `kg.migrations` has the steps."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import neo4j

from cypher.errors import StoreError
from cypher.graph import Graph, Row, as_rows
from cypher.queries import query
from cypher.store.manifest import FORMAT


@dataclass
class Part:
    """A part of an older format, finished or not."""

    name: str
    format: int
    owned: dict[str, list[str]]  # The types and properties that kg wrote in each layer. A step may change it.


class Migration:
    """A transaction that holds the lock of every manifest."""

    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction
        older = (build for build in self.rows(query("migrations/lock")) if build["format"] < FORMAT)
        self.parts = [Part(build["part"], build["format"], json.loads(build["owned"] or "{}")) for build in older]

    def rows(self, text: str, /, **params: Any) -> list[Row]:
        """The rows of a statement, which may write."""
        return list(as_rows(self._transaction.run(text, params)))


@contextmanager
def migrating(graph: Graph) -> Iterator[Migration]:
    """A migration, whose parts have the current format once the block has ended without an error."""
    try:
        with graph.session(write=True) as session:
            transaction = session.begin_transaction(timeout=0)
            migration = Migration(transaction)
            yield migration
            for part in migration.parts:
                record = {"format": FORMAT, "owned": json.dumps(part.owned)}
                migration.rows(query("store/set_build"), part=part.name, properties=record)
            transaction.commit()
    except StoreError as error:
        raise StoreError(
            f"Cannot upgrade this knowledge base to format {FORMAT}, which needs a login that may write. {error}"
        ) from error
