"""What a loader writes to: the next state of a part, given as whole layers of nodes and edges.

Every node and edge that kg writes carries a `digest` of its row. What has none is the user's, and so is a copy
of one of kg's, and any property that kg never wrote.
"""

import json
import secrets
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from importlib.metadata import version
from typing import Any

import polars as pl
import polars.selectors as cs

from cypher.store.manifest import FORMAT, Manifest

Kind = tuple[str, str]  # of node: a label, and the property that is its key


@dataclass(frozen=True)
class Layer:
    """The edges of some types between two kinds of node.

    With no `types` the layer is open: it has the types in its frame, and those that it had before.
    """

    types: tuple[str, ...]
    source: Kind
    target: Kind

    def numbered(self, edges: pl.DataFrame, ids: Callable[[Kind], pl.DataFrame]) -> pl.DataFrame:
        """The edges with Neo4j's own ids for the keys at their ends. `ids` gives the `key` and `id` of nodes."""
        if edges.is_empty():
            return edges.with_columns(pl.col("source", "target").cast(pl.Int64))
        for end, kind in (("source", self.source), ("target", self.target)):
            keys = edges[end].alias("key")
            found = keys.to_frame().join(ids(kind).unique("key", keep="first"), "key", "left", maintain_order="left")[
                "id"
            ]
            if found.has_nulls():
                raise ValueError(f"No {kind[0]} has the {kind[1]} {keys.filter(found.is_null())[0]!r}")
            edges = edges.with_columns(found.alias(end))
        return edges


class Draft(ABC):
    """A `Revision` of a running database, or a part of a `Bulk` import. Layers that it does not mention stay.

    with Revision(graph, "lexicon") as draft:
        draft.nodes("Synset", "id", nouns, extra_labels=["Noun"])
        draft.edges(Layer(("HYPERNYM",), ("Synset", "id"), ("Synset", "id")), hypernyms)
        draft.publish({"inputs": ["WordNet 3.0"]})
    """

    def __init__(self, part: str) -> None:
        self.part = part
        self.last: Manifest | None = None  # What readers see meanwhile.
        self._owned: dict[str, list[str]] = {}

    def nodes(self, label: str, key: str, frame: pl.DataFrame, extra_labels: Sequence[str] = ()) -> None:
        """Make kg's nodes that have all these labels equal to `frame`: a row a node, a column a property.

        Nodes change in place. One that has left the frame goes, with kg's edges on it, unless the user
        has given it an edge, label or property: then it loses its digest and is the user's.
        """
        if frame[key].has_nulls() or frame[key].is_duplicated().any():
            raise ValueError(f"Each {label} needs a {key} of its own")
        labels = [label, *extra_labels]
        dropped = [name for name in self._own(f"({':'.join(labels)})", frame.columns) if name not in frame]
        self._nodes(labels, key, digested(frame.with_columns(pl.lit(None).alias(name) for name in dropped)))

    def edges(self, layer: Layer, frame: pl.DataFrame) -> None:
        """Make kg's edges in `layer` equal to `frame`. Equal rows make one edge.

        Its columns are `source` and `target`, which hold keys, `type` unless the layer has just one,
        and properties, where null means absent. The user's properties on an edge stay. If the edge has left
        the frame, they move to a `KG_RETIRED` edge.
        """
        if "type" not in frame:
            [only] = layer.types
            frame = frame.with_columns(type=pl.lit(only))
        present = frame["type"].unique()
        types = layer.types or self._own(f"({layer.source[0]})-->({layer.target[0]})", present)
        if strangers := set(present) - set(types):
            raise ValueError(f"{layer} has no type {strangers}")
        name = f"({layer.source[0]})-[{'|'.join(layer.types)}]->({layer.target[0]})"
        properties = self._own(name, set(frame.columns) - {"source", "target", "type"})
        rows = digested(frame)
        self._edges(replace(layer, types=tuple(types)), rows.filter(rows["digest"].is_first_distinct()), properties)

    def annotate(self, kind: Kind, name: str, frame: pl.DataFrame) -> None:
        """Make this part's properties on another part's nodes equal to `frame`: a row a node, a column a property.

        The nodes get a `<name>_digest`, which tells these properties from the user's. A node that has left the
        frame loses them, and keeps all else.
        """
        dropped = [each for each in self._own(f"({kind[0]}).{name}", frame.columns) if each not in frame]
        rows = digested(frame.with_columns(pl.lit(None).alias(each) for each in dropped))
        self._annotate(kind, f"{name}_digest", rows)

    def publish(self, details: Mapping[str, Any]) -> None:
        """Record the part's manifest, and let readers see the part. This ends the draft."""
        own = {"version": version("kg"), "revision": secrets.token_hex(8), "details": json.dumps(details)}
        self._publish(self._record | own)

    @property
    def _record(self) -> dict[str, Any]:
        """The part's `(:Build)` node before it is published."""
        return {"part": self.part, "format": FORMAT, "owned": json.dumps(self._owned)}

    def _own(self, layer: str, names: Iterable[str]) -> list[str]:
        """All the types or properties that kg has ever written in a layer, now including `names`."""
        self._owned[layer] = sorted({*self._owned.get(layer, ()), *names})
        return self._owned[layer]

    @abstractmethod
    def _nodes(self, labels: list[str], key: str, rows: pl.DataFrame) -> None: ...

    @abstractmethod
    def _edges(self, layer: Layer, rows: pl.DataFrame, properties: list[str]) -> None:
        """`layer` names all its types, and `properties` are all that kg has ever written in it."""

    @abstractmethod
    def _annotate(self, kind: Kind, digest: str, rows: pl.DataFrame) -> None:
        """`digest` is the property that takes the rows' digests."""

    @abstractmethod
    def _publish(self, record: dict[str, Any]) -> None: ...


Drafts = Callable[[str], AbstractContextManager[Draft]]  # Opens a draft of the part with this name.


def digested(rows: pl.DataFrame) -> pl.DataFrame:
    """Add each row's digest, which depends on the columns' names but not on their order or width."""
    names = sorted(rows.columns)
    rows = rows.with_columns(
        (cs.categorical() | cs.enum() | cs.by_dtype(pl.Null)).cast(pl.String),
        cs.integer().cast(pl.Int64),
        cs.float().cast(pl.Float64),
    )
    digest = rows.select(names).hash_rows(zlib.crc32(repr(names).encode()))
    return rows.with_columns(digest=digest.reinterpret(signed=True))
