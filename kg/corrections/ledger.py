"""Noticing the edges that the user has added or deleted, as in Browser.

Whenever kg has written, a `(:Ledger)` for each type lists the edges that there are. What differs next time is the
user's doing.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

import polars as pl

from cypher.frames import Source, frame
from cypher.queries import any_of, fill, query
from kg.corrections.statements import OWN, Statement
from kg.corrections.store import Store, relation_types

_LISTED = {"row": pl.String, "score": pl.Float64, "origin": pl.String, "count": pl.Int64}


class Edges(NamedTuple):
    """Cypher for the edges of one kind: the labels and keys of their ends, and their types."""

    source: str
    source_key: str
    target: str
    target_key: str
    types: str


WATCHED = {
    "assertion": Edges("Noun", "n.id", "Adjective", "a.id", ""),  # Their types are the knowledge base's relations'.
    "said": Edges("Noun|Phrase", "coalesce(n.id, n.text)", "Adjective|Phrase", "coalesce(a.id, a.text)", "SAID_TO_BE"),
    "fact": Edges("Concept", "n.text", "Concept", "a.text", "!KG_RETIRED"),
    "range": Edges("Adjective", "n.id", "Relation", "a.name", "IN_RANGE"),
}


def edits(store: Store, kinds: Collection[str]) -> tuple[list[Statement], list[Statement]]:
    """Return the edges that were added, and those that were deleted, with what their ledger knows of them.

    Where a kind has no ledger yet, the edges without a digest count as added.
    """
    rows, added, deleted = store.revision.rows, list[Statement](), list[Statement]()
    for kind in sorted(WATCHED.keys() & kinds):
        recorded = {row["type"]: row["checksum"] for row in rows(query("corrections/ledgers"), kind=kind)}
        present = {row["type"]: row["checksum"] for row in rows(_query(store.revision, "checksums", kind))}
        if not (types := sorted({type for type, _ in recorded.items() ^ present.items()})):
            continue
        store.touched[kind].update(types)
        text = _query(store.revision, "present", kind, types)
        now = {row["type"]: row["row"] for row in rows(text, own=not recorded)}
        for type in types:
            listed = frame(store.revision, query("corrections/ledger"), _LISTED, kind=kind, type=type)
            there = pl.DataFrame({"row": now.get(type, [])}, {"row": pl.String})
            new = there.join(listed, "row", "anti").with_columns(score=1.0, origin=pl.lit(OWN), count=0)
            added += _statements(store, kind, type, new)
            deleted += _statements(store, kind, type, listed.join(there, "row", "anti"))
    return added, deleted


def record(source: Source, kind: str, types: Collection[str] | None = None) -> None:
    """List the edges that there are now, of these types or of all."""
    if types is None or types:
        source.rows(query("corrections/forget"), kind=kind, types=types and list(types))
        source.rows(_query(source, "record", kind, types), kind=kind, own=False)


def _query(source: Source, name: str, kind: str, types: Collection[str] | None = None) -> str:
    edges = WATCHED[kind]
    named = any_of(types) if types else edges.types or any_of(relation_types(source).values())
    return fill(f"corrections/{name}", **edges._replace(types=named)._asdict())


def _statements(store: Store, kind: str, type: str, listed: pl.DataFrame) -> Iterator[Statement]:
    """Yield what these rows of a ledger stand for, unless an end is a node of the user's that has no key."""
    named = {each: relation for relation, each in relation_types(store.revision).items()} if len(listed) else {}
    listed = listed.sort("row", pl.col("origin") == OWN).unique("row", keep="first", maintain_order=True)
    for row, score, origin, count in listed.iter_rows():
        if row.count("\t") == 2 + (kind == "said"):
            source, target, detail = row.split("\t", 2)
            relation = {"assertion": named.get(type), "fact": type.title().replace("_", ""), "range": target}.get(kind)
            yield Statement(kind, type, source, target, detail, relation or "", score, True, origin, count)
