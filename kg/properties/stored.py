"""What the last complete build recorded and scored."""

from collections.abc import Iterable
from typing import Any

import polars as pl

from cypher.errors import StoreError
from cypher.frames import Source, frame
from cypher.graph import Graph
from cypher.queries import query
from cypher.store.manifest import manifests
from kg.properties.settings import Settings

PART = "properties"
_VERDICT = {"score": pl.Float64, "accepted": pl.Boolean}


def built(graph: Graph) -> dict[str, Any]:
    """The build's inputs, settings and summary."""
    if PART not in (parts := manifests(graph)):
        raise StoreError("This knowledge base has no finished build yet. Run `kg build`.")
    return parts[PART].details


def stored_evidence(store: Source) -> str | None:
    """Return the fingerprint of the candidates that the store has, unless their loading was cut off."""
    key: str | None = store.rows(query("build/evidence"))[0]["key"]
    return key


def stored_settings(graph: Graph, **changes: Any) -> Settings:
    """Return the last build's settings but for these changes, with kg's own weights and without tables."""
    recorded = built(graph)["settings"]
    return Settings(**{name: value for name, value in recorded.items() if name not in ("weights", "tables")} | changes)


def stored_ranges(graph: Graph) -> pl.DataFrame:
    schema = dict.fromkeys(("relation", "synset"), pl.String) | _VERDICT
    return frame(graph, query("judge/ranges"), schema).sort("score", "relation", descending=True)


def stored_assertions(graph: Graph, nouns: Iterable[str], adjectives: Iterable[str]) -> pl.DataFrame:
    """Return the assertions between these synsets, accepted or not, the surest first. `label` may be empty."""
    schema = dict.fromkeys(("relation", "noun", "adjective", "label"), pl.String) | _VERDICT
    rows = frame(graph, query("judge/assertions"), schema, nouns=sorted(set(nouns)), adjectives=list(set(adjectives)))
    return rows.sort("accepted", "score", "noun", "adjective", descending=True)
