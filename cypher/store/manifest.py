"""What the store says of itself: a `(:Build)` node for each finished part."""

import json
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from cypher.errors import StoreError
from cypher.queries import query

if TYPE_CHECKING:
    from cypher.frames import Source

FORMAT = 2  # kg.migrations leads from each older one to this.


@dataclass(frozen=True)
class Manifest:
    """The record of a part: "lexicon", "relatedness", "properties", "facts" or "corrections"."""

    part: str
    format: int
    version: str  # Of kg.
    revision: str  # New at every publication.
    details: dict[str, Any]  # Inputs, settings and summary.


def manifests(graph: "Source") -> dict[str, Manifest]:
    """The finished parts by name. A store of a newer format is refused."""
    builds = graph.rows(query("store/manifests"))
    for build in builds:
        if build["format"] > FORMAT:
            raise StoreError(
                f"This knowledge base has format {build['format']}, but this kg stops at {FORMAT}. "
                "Upgrade kg to use it."
            )
    return {
        build["part"]: Manifest(**build | {"details": json.loads(build["details"])})
        for build in builds
        if build["revision"]
    }
