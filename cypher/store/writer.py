"""Becoming a database's only writer.

The claim is an open transaction that other writers, on any machine, can see. It ends with its
connection, so a killed writer leaves no lock behind.
"""

import logging
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic, sleep

from cypher.errors import StoreError
from cypher.graph import Graph
from cypher.queries import query

log = logging.getLogger(__name__)

GRACE = 2  # Seconds for the server to notice that a writer has died.
WRITING = {"kg": "writing"}  # The metadata of a revision's transactions.


def refuse_foreign_data(graph: Graph) -> None:
    if graph.rows(query("store/foreign")):
        raise StoreError(
            "The database at NEO4J_URI holds data that kg did not write, and is left untouched. "
            "Name an empty one with NEO4J_DATABASE, or unset NEO4J_URI for a private server."
        )


@contextmanager
def sole_writer(graph: Graph) -> Iterator[None]:
    """Claim the database, or refuse if it is claimed, and apply the schema."""
    token = secrets.token_hex(8)
    with graph.session(write=True) as session:
        graph.claim = session.begin_transaction({"kg": "claim", "token": token}, timeout=0)
        try:
            graph.claim.run(query("store/ping")).consume()
            _wait_for_others(graph, token)
            _apply_schema(graph)
            yield
        finally:
            graph.claim = None


def _apply_schema(graph: Graph) -> None:
    """Make the indexes and constraints that are missing."""
    present = {row["name"] for row in graph.rows(query("store/indexes"))}
    statements = re.findall(r"^(CREATE \w+ (\w+) .*);$", query("schema"), re.MULTILINE)
    with graph.session(write=True) as session:
        with session.begin_transaction() as transaction:
            for statement, name in statements:
                if name not in present:
                    transaction.run(statement).consume()
        session.run(query("store/await_indexes")).consume()


def _wait_for_others(graph: Graph, token: str) -> None:
    """Each writer claims first and looks second, so two never both go ahead."""
    deadline = monotonic() + GRACE
    while True:
        with graph.session(write=True) as session:  # In a cluster, this asks the leader.
            writers = session.run(query("store/writers")).data()
        here = [writer["database"] for writer in writers if writer["token"] == token]
        others = [writer for writer in writers if writer["database"] in here and writer["token"] != token]
        if not others:
            return
        if monotonic() > deadline:
            if claim := next((other for other in others if other["role"] == "claim"), None):
                raise StoreError(
                    f"Another kg, at {claim['client']}, is writing to this database. Wait for it. If its "
                    f"""machine is gone, run: kg cypher --write "TERMINATE TRANSACTION '{claim["id"]}'\""""
                )
            log.info("Waiting for Neo4j to finish with an interrupted build")
            deadline = monotonic() + 5 * GRACE
        sleep(0.2)
