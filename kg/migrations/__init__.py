"""Bringing a knowledge base of an older format up to `FORMAT`, in place and without its corpus.

A new format adds a module here, with its queries in `cypher/migrations/`, and an entry in `STEPS`.
"""

import logging
from collections.abc import Callable

from cypher.graph import Graph
from cypher.store.manifest import FORMAT
from cypher.store.migration import Migration, Part, migrating
from kg.migrations import format2

log = logging.getLogger(__name__)

STEPS: dict[int, Callable[[Migration, Part], None]] = {2: format2.upgrade}  # By the format that each leads to.


def migrate(graph: Graph) -> None:
    """Take every part through the steps that it lacks. All of it happens, or none."""
    log.info("Upgrading the knowledge base to format %d. This happens once.", FORMAT)
    with migrating(graph) as migration:
        for part in migration.parts:
            for format in range(part.format + 1, FORMAT + 1):
                STEPS[format](migration, part)
