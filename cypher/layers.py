"""Making one layer of the store equal to a frame, by writing only the difference.

Every node and edge that kg writes carries a `digest` of its row. What has none is the user's.
"""

import math
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import polars as pl
import polars.selectors as cs

from cypher.frames import Source, frame
from cypher.queries import fill, quote

BATCH = 4000
BATCH_BYTES = 1 << 23


@dataclass(frozen=True)
class Layer:
    """The edges of some types between two kinds of node, each given as (label, key property).

    With no `types` the layer is open: it has the types in its frame, and those that it had before.
    """

    types: tuple[str, ...]
    source: tuple[str, str]
    target: tuple[str, str]


class Store(Source, Protocol):
    def write(self, text: str, batches: Sequence[pl.DataFrame], parallel: bool = False) -> None: ...


def sync_nodes(store: Store, labels: Sequence[str], key: str, rows: pl.DataFrame, owned: list[str]) -> None:
    """Nodes are matched by `key` under their first label. `owned` names every property that kg has set."""
    if rows[key].has_nulls() or rows[key].is_duplicated().any():
        raise ValueError(f"Each {labels[0]} needs a {key} of its own")
    rows = _digested(rows.with_columns(pl.lit(None).alias(name) for name in owned if name not in rows))
    all_labels = ":".join(map(quote, labels))
    stored = frame(
        store,
        fill("store/node_digests", labels=all_labels, key=quote(key)),
        {"id": pl.Int64, "digest": pl.Int64, "key": rows[key].dtype},
    )
    vanished = stored.join(rows, left_on="key", right_on=key, how="anti").select("id")
    vanished = vanished.with_columns(labels=pl.lit(list(labels)), owned=pl.lit(owned))
    store.write(fill("store/retire_nodes"), _batches(vanished))
    changed = rows.join(stored, on="digest", how="anti", maintain_order="left")
    if changed.is_empty():
        return
    ids = _node_ids(store, changed[key], (labels[0], key))
    slots = {"labels": all_labels, "properties": _properties(changed.columns, first=1)}
    changed = changed.select(ids.alias("<id>"), pl.all())
    store.write(fill("store/update_nodes", **slots), _batches(changed.filter(ids.is_not_null())))
    store.write(fill("store/create_nodes", **slots), _batches(changed.filter(ids.is_null())))


def sync_edges(store: Store, layer: Layer, types: Sequence[str], rows: pl.DataFrame) -> None:
    """`rows` has `source`, `target`, `type` and properties. Equal rows make one edge."""
    rows = _digested(rows).unique("digest", maintain_order=True)
    if strangers := set(rows["type"].unique()) - set(types):
        raise ValueError(f"{layer} has no type {strangers}")
    for type in types:
        _sync_type(store, layer, quote(type), rows.filter(pl.col("type") == type).drop("type"))


def _sync_type(store: Store, layer: Layer, type: str, rows: pl.DataFrame) -> None:
    ends = {"source": quote(layer.source[0]), "target": quote(layer.target[0])}
    schema = dict.fromkeys(("<id>", "digest", *ends), pl.Int64)
    stored = frame(store, fill("store/edge_digests", type=type, **ends), schema)
    kept = stored.join(rows, on="digest", how="semi").unique("digest")
    old = stored.join(kept, on="<id>", how="anti").drop("digest")
    new = _with_node_ids(store, rows.join(kept, on="digest", how="anti", maintain_order="left"), layer)
    # To change an edge takes far less of the transaction's memory than to delete it and make another.
    nth = pl.int_range(pl.len()).over(*ends).alias("<nth>")
    new = new.with_columns(nth).join(old.with_columns(nth), on=[*ends, "<nth>"], how="left")
    names = [name for name in rows.columns if name not in ends]
    vanished = old.join(new, on="<id>", how="anti").select("<id>").sort("<id>")
    changed = new.drop_nulls("<id>").select("<id>", cs.by_name(names)).sort("<id>")
    created = new.filter(pl.col("<id>").is_null()).select(*ends, cs.by_name(names))
    store.write(fill("store/delete_edges"), _batches(vanished))
    store.write(fill("store/update_edges", properties=_properties(names, first=1)), _batches(changed))
    text = fill("store/create_edges", type=type, properties=_properties(names, first=2))
    store.write(text, _tiles(created), parallel=True)


def _digested(rows: pl.DataFrame) -> pl.DataFrame:
    """Add each row's digest, which depends on the columns' names but not on their order or width."""
    names = sorted(rows.columns)
    rows = rows.with_columns(
        (cs.categorical() | cs.enum() | cs.by_dtype(pl.Null)).cast(pl.String),
        cs.integer().cast(pl.Int64),
        cs.float().cast(pl.Float64),
    )
    digest = rows.select(names).hash_rows(zlib.crc32(repr(names).encode()))
    return rows.with_columns(digest=digest.reinterpret(signed=True))


def _with_node_ids(store: Store, edges: pl.DataFrame, layer: Layer) -> pl.DataFrame:
    """Replace keys with Neo4j's own ids, which saves two index lookups for each edge."""
    for end, kind in (("source", layer.source), ("target", layer.target)):
        ids = _node_ids(store, edges[end], kind)
        if ids.has_nulls():
            raise ValueError(f"No {kind[0]} has the {kind[1]} {edges[end].filter(ids.is_null())[0]!r}")
        edges = edges.with_columns(ids)
    return edges


def _node_ids(store: Store, keys: pl.Series, kind: tuple[str, str]) -> pl.Series:
    """The id of the node with each key, or null."""
    text = fill("store/node_ids", label=quote(kind[0]), key=quote(kind[1]))
    found = frame(store, text, {"key": keys.dtype, "id": pl.Int64}, keys=keys.unique().sort().to_list())
    return keys.to_frame("key").join(found, on="key", how="left", maintain_order="left")["id"].alias(keys.name)


def _properties(names: Sequence[str], first: int) -> str:
    return ", ".join(f"{quote(name)}: $c{column}[i]" for column, name in enumerate(names, first))


def _batches(rows: pl.DataFrame) -> list[pl.DataFrame]:
    """Rows with long lists go fewer at a time."""
    return list(rows.iter_slices(max(min(BATCH, len(rows) * BATCH_BYTES // (int(rows.estimated_size()) + 1)), 1)))


def _tiles(edges: pl.DataFrame) -> list[pl.DataFrame]:
    """Batches that each touch few nodes, and mostly none that the next batch touches.

    A commit pays for every node that it touches, and locks it. So nodes are dealt into groups, and a
    batch has the edges between two groups. Pairs of groups with the same sum share no group, as in a
    round-robin tournament, so they can be written at the same time.
    """
    groups = math.isqrt(2 * len(edges) // BATCH) + 1
    source, target = (pl.col(end) // 64 % groups for end in ("source", "target"))
    tile = (source + target) % groups * groups + pl.min_horizontal(source, target)
    tiles = edges.sort(tile, "source", "target", "digest").group_by(tile.alias("<tile>"), maintain_order=True)
    return [batch for _, rows in tiles for batch in _batches(rows)]
