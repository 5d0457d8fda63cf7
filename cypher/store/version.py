"""Whether a user's own server can run kg's queries."""

import re

from neo4j.exceptions import ConfigurationError

from cypher.errors import StoreError
from cypher.graph import Graph
from cypher.queries import query

OLDEST = (5, 23)  # The first with `CALL (x) { ... }`. Versions from 2025.01 on are named by their year.
_NEEDED = "kg needs Neo4j {}.{} or later. Upgrade it, or unset NEO4J_URI for a private server.".format(*OLDEST)


def require_supported(graph: Graph) -> None:
    try:
        rows = graph.rows(query("store/version"))
    except StoreError as error:
        if isinstance(error.__cause__, ConfigurationError):  # An old protocol lacks what the driver asks for.
            raise StoreError(f"The server at NEO4J_URI is too old. {_NEEDED}") from error
        raise
    for row in rows:
        check_version(row["version"])


def check_version(version: str) -> None:
    """Refuse a version such as `5.22.0`, and let `5.27-aura` and `2025.06.2` pass."""
    if tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST:
        raise StoreError(f"The server at NEO4J_URI is Neo4j {version}. {_NEEDED}")
