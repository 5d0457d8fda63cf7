"""Making one layer of a running database equal to a frame with digests, by writing only the difference."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Protocol

import polars as pl
import polars.selectors as cs

from cypher.frames import Source, frame
from cypher.queries import fill, quote
from cypher.store.draft import Kind, Layer

BATCH = 4000
BATCH_BYTES = 1 << 23


class Store(Source, Protocol):
    def write(self, text: str, batches: Sequence[pl.DataFrame], parallel: bool = False) -> None: ...


def sync_nodes(store: Store, labels: Sequence[str], key: str, rows: pl.DataFrame) -> None:
    """Nodes are matched by `key` under their first label. `rows` has every property that kg has set."""
    all_labels = ":".join(map(quote, labels))
    stored = frame(
        store,
        fill("store/node_digests", labels=all_labels, key=quote(key)),
        {"id": pl.Int64, "digest": pl.Int64, "key": rows[key].dtype},
    )
    vanished = stored.join(rows, left_on="key", right_on=key, how="anti").select("id")
    vanished = vanished.with_columns(labels=pl.lit(list(labels)), owned=pl.lit(rows.columns))
    store.write(fill("store/retire_nodes"), _batches(vanished))
    changed = rows.join(stored, on="digest", how="anti", maintain_order="left")
    if changed.is_empty():
        return
    found = _node_ids(store, (labels[0], key), changed[key])
    ids = changed.select(key=key).join(found, "key", "left", maintain_order="left")["id"]
    slots = {"labels": all_labels, "properties": _properties(changed.columns, first=1)}
    changed = changed.select(ids.alias("<id>"), pl.all())
    store.write(fill("store/update_nodes", **slots), _batches(changed.filter(ids.is_not_null())))
    store.write(fill("store/create_nodes", **slots), _batches(changed.filter(ids.is_null())))


def sync_edges(store: Store, layer: Layer, type: str, rows: pl.DataFrame) -> None:
    """The layer's edges of one type."""
    ends = {"source": quote(layer.source[0]), "target": quote(layer.target[0])}
    schema = dict.fromkeys(("<id>", "digest", *ends), pl.Int64)
    stored = frame(store, fill("store/edge_digests", type=quote(type), **ends), schema)
    kept = stored.join(rows, on="digest", how="semi").unique("digest")
    old = stored.join(kept, on="<id>", how="anti").drop("digest")
    new = layer.numbered(rows.join(kept, on="digest", how="anti", maintain_order="left"), partial(_node_ids, store))
    # To change an edge takes far less of the transaction's memory than to delete it and make another.
    nth = pl.int_range(pl.len()).over(*ends).alias("<nth>")
    new = new.with_columns(nth).join(old.with_columns(nth), on=[*ends, "<nth>"], how="left")
    names = [name for name in rows.columns if name not in ends]
    vanished = old.join(new, on="<id>", how="anti").select("<id>").sort("<id>")
    changed = new.drop_nulls("<id>").select("<id>", cs.by_name(names)).sort("<id>")
    created = new.filter(pl.col("<id>").is_null()).select(*ends, cs.by_name(names))
    store.write(fill("store/delete_edges"), _batches(vanished))
    store.write(fill("store/update_edges", properties=_properties(names, first=1)), _batches(changed))
    text = fill("store/create_edges", type=quote(type), properties=_properties(names, first=2))
    store.write(text, _tiles(created), parallel=True)


def _node_ids(store: Store, kind: Kind, keys: pl.Series) -> pl.DataFrame:
    """The `key` and `id` of the nodes with these keys. Ids save two index lookups for each edge."""
    text = fill("store/node_ids", label=quote(kind[0]), key=quote(kind[1]))
    return frame(store, text, {"key": keys.dtype, "id": pl.Int64}, keys=keys.unique().sort().to_list())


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
