"""Making one layer of a running database equal to a frame with digests, by writing only the difference."""

import math
from collections.abc import Sequence
from typing import Protocol

import polars as pl
import polars.selectors as cs

from cypher.frames import Source, frame
from cypher.queries import any_of, fill, quote
from cypher.store.draft import Kind, Layer

ENDS = ("source", "target")
BATCH = 4000
BATCH_BYTES = 1 << 23


class Store(Source, Protocol):
    def write(self, text: str, batches: Sequence[pl.DataFrame], parallel: bool = False) -> None: ...

    def ids(self, kind: Kind) -> pl.DataFrame: ...


def sync_nodes(store: Store, labels: Sequence[str], key: str, rows: pl.DataFrame) -> pl.DataFrame:
    """Write the nodes that are new or changed, and return those that have left `rows`, for `retire_nodes`.

    Nodes are matched by `key` under their first label. `rows` has every property that kg has set.
    """
    all_labels = ":".join(map(quote, labels))
    wanted = rows.select("digest", key=key)
    stored = _own_nodes(store, all_labels, key, "digest", wanted)
    vanished = stored.join(wanted, on="key", how="anti").select("id")
    vanished = vanished.with_columns(labels=pl.lit(list(labels)), owned=pl.lit(rows.columns))
    changed = rows.join(stored, on="digest", how="anti", maintain_order="left")
    if changed.is_empty():
        return vanished
    found = store.ids((labels[0], key)).unique("key", keep="first")
    ids = changed.select(key=key).join(found, "key", "left", maintain_order="left")["id"]
    slots = {"labels": all_labels, "properties": _properties(changed.columns, first=1)}
    changed = changed.select(ids.alias("<id>"), pl.all())
    store.write(fill("store/update_nodes", **slots), _batches(changed.filter(ids.is_not_null())))
    store.write(fill("store/create_nodes", **slots), _batches(changed.filter(ids.is_null())))
    return vanished


def sync_annotations(store: Store, kind: Kind, digest: str, rows: pl.DataFrame) -> None:
    """Set the properties in `rows` on nodes that exist, and take them off the nodes that have left `rows`.

    The column `digest` is stored under the name that the argument gives, so a node's own digest stays as it is.
    """
    label, key = kind
    wanted = rows.select("digest", key=key)
    stored = _own_nodes(store, quote(label), key, digest, wanted)
    changed = rows.join(stored, on="digest", how="anti", maintain_order="left")
    ids = store.ids(kind).select("key", pl.col("id").alias("<id>"))
    changed = changed.join(ids, how="left", left_on=key, right_on="key")
    if len(strangers := changed.filter(pl.col("<id>").is_null())):
        raise ValueError(f"No {label} has the {key} {strangers[key][0]!r}")
    vanished = stored.join(wanted, on="key", how="anti").select(pl.col("id").alias("<id>"))
    updates = pl.concat([vanished, changed.drop(key).rename({"digest": digest})], how="diagonal").sort("<id>")
    text = fill("store/update_nodes", labels=quote(label), properties=_properties(updates.columns[1:], first=1))
    store.write(text, _batches(updates))


def _own_nodes(store: Store, labels: str, key: str, digest: str, wanted: pl.DataFrame) -> pl.DataFrame:
    """Return the `id`, `digest` and `key` of the nodes that have this digest property. The user's copies lose it."""
    text = fill("store/node_digests", labels=labels, key=quote(key), digest=quote(digest))
    stored = frame(store, text, {"id": pl.Int64, "digest": pl.Int64, "key": wanted["key"].dtype})
    copied = _copies(stored, wanted, ["key"])
    store.write(fill("store/disown_nodes", digest=quote(digest)), _batches(stored.filter(copied).select("id")))
    return stored.filter(~copied)


def retire_nodes(store: Store, vanished: pl.DataFrame) -> None:
    store.write(fill("store/retire_nodes"), _batches(vanished))


def retire_edges(store: Store, ids: pl.DataFrame, properties: Sequence[str]) -> None:
    """Delete the edges with these ids, on which kg has set these properties. Any others move to a `KG_RETIRED`."""
    nulls = ", ".join(f"{quote(name)}: null" for name in properties)
    store.write(fill("store/retire_edges", nulls=nulls), _batches(ids))


def sync_edges(store: Store, layer: Layer, rows: pl.DataFrame, properties: Sequence[str]) -> None:
    """`layer` names all its types, and `properties` are all that kg has set on their edges."""
    if not layer.types:
        return
    stored, rows = _stored_edges(store, layer), layer.numbered(rows, store.ids)
    copied = _copies(stored, rows, ["type", *ENDS])
    store.write(fill("store/disown_edges"), _batches(stored.filter(copied).select("<id>")))
    stored = stored.filter(~copied)
    rows = rows.with_columns(pl.lit(None).alias(name) for name in properties if name not in rows)
    for type in layer.types:
        _sync_type(store, type, stored.filter(type=type).drop("type"), rows.filter(type=type).drop("type"))


def _stored_edges(store: Store, layer: Layer) -> pl.DataFrame:
    ends = {"source": quote(layer.source[0]), "target": quote(layer.target[0])}
    found = store.rows(fill("store/edge_digests", types=any_of(layer.types), **ends))
    schema = {"type": pl.String} | dict.fromkeys(("<id>", "digest", *ENDS), pl.Int64)
    return pl.concat([pl.DataFrame(schema=schema), *(pl.DataFrame(row, schema) for row in found)]).sort("<id>")


def _copies(stored: pl.DataFrame, rows: pl.DataFrame, place: list[str]) -> pl.Series:
    """Which stored nodes or edges are the user's copies, which carry the digest of one of kg's.

    `place` names the columns that say where one stands: a node's key, or an edge's type and ends. The original
    stands where the row with its digest does. If that row has changed, it is the one that stands where some row
    does. If there is none, all count as the user's, since that loses nothing.
    """

    def in_rows(columns: list[str]) -> pl.Series:
        marks = rows.select(columns).unique().with_columns(found=True)
        return stored.select(columns).join(marks, columns, "left", maintain_order="left")["found"].is_not_null()

    digest = pl.col("digest")
    marks = stored.select(
        digest, unchanged=in_rows(["digest"]), exact=in_rows(["digest", *place]), placed=in_rows(place)
    )
    fits = pl.when("unchanged").then("exact").otherwise(pl.col("placed") | digest.is_unique())
    original = fits & pl.when(fits).then(digest).is_first_distinct()
    return marks.select(~original).to_series()


def _sync_type(store: Store, type: str, stored: pl.DataFrame, rows: pl.DataFrame) -> None:
    old = stored.join(rows, on="digest", how="anti").drop("digest")
    new = rows.join(stored, on="digest", how="anti", maintain_order="left")
    # To change an edge takes far less of the transaction's memory than to delete it and make another.
    nth = pl.int_range(pl.len()).over(*ENDS).alias("<nth>")
    new = new.with_columns(nth).join(old.with_columns(nth), on=[*ENDS, "<nth>"], how="left")
    names = [name for name in rows.columns if name not in ENDS]
    vanished = old.join(new, on="<id>", how="anti").select("<id>").sort("<id>")
    changed = new.drop_nulls("<id>").select("<id>", cs.by_name(names)).sort("<id>")
    created = new.filter(pl.col("<id>").is_null()).select(*ENDS, cs.by_name(names))
    retire_edges(store, vanished, names)
    store.write(fill("store/update_edges", properties=_properties(names, first=1)), _batches(changed))
    text = fill("store/create_edges", type=quote(type), properties=_properties(names, first=2))
    store.write(text, _tiles(created), parallel=True)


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
    source, target = (pl.col(end) // 64 % groups for end in ENDS)
    tile = (source + target) % groups * groups + pl.min_horizontal(source, target)
    tiles = edges.sort(tile, "source", "target", "digest").group_by(tile.alias("<tile>"), maintain_order=True)
    return [batch for _, rows in tiles for batch in _batches(rows)]
