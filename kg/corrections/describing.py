"""Statements in the user's terms: edits as corrections, and revisions as changes."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from cypher.queries import query
from kg.common.corrections import FROM_BROWSER, IN_RANGE, SAID, UNDONE, Change, Correction, Kind
from kg.corrections.statements import Revised, Statement
from kg.corrections.store import Store


def corrections_of_edits(store: Store, added: Sequence[Statement], deleted: Sequence[Statement]) -> list[Correction]:
    """Return a no for each deleted edge, and then a yes for each added one."""
    names, found = _names(store, (end for row in [*added, *deleted] for end in (row.source, row.target))), []
    for label, rows in ((False, deleted), (True, added)):
        for row in rows:
            head, relation, tail = _triple(row)
            heads = (head, row.detail) if row.kind == "fact" and row.detail else (head,)
            kind: Kind = row.kind  # type: ignore[assignment]  # No ledger watches domains.
            shown = names.get(head, head), relation, names.get(tail, tail)
            found.append(Correction(kind, *shown, label, heads, (tail,), origin=FROM_BROWSER))
    return found


def changes(
    store: Store, old: Mapping[str, Revised], new: Mapping[str, Revised], resized: Iterable[Change]
) -> list[Change]:
    """Return what differs between two sets of revisions, with the `resized` nouns: the rows that were named first."""
    found = list(resized)
    for id, revised in {**old, **new}.items():
        row = revised.was
        built = Revised(row, row.score or 0, row.accepted or row.own, UNDONE, revised.direct)
        before, after = old.get(id, built), new.get(id, built)
        if row.kind != "domain" and (before.score, before.accepted) != (after.score, after.accepted):
            verdict = "rescored" if before.accepted == after.accepted else "accepted" if after.accepted else "rejected"
            scores = (None if each is built and row.score is None else each.score for each in (before, after))
            found.append(Change(verdict, row.kind, *_triple(row), *scores, after.because, after.direct))  # type: ignore
    names = _names(store, (end for change in found for end in (change.head, change.tail)))
    found = [
        replace(each, head=names.get(each.head, each.head), tail=names.get(each.tail, each.tail)) for each in found
    ]
    return sorted(
        found, key=lambda each: (not each.direct, each.change == "rescored", each.because, each.head, each.tail)
    )


def _triple(row: Statement) -> tuple[str, str, str]:
    """Return the row as a correction reads."""
    if row.kind == "said":
        noun, adjective = row.detail.split("\t")
        return noun, SAID, adjective
    return row.source, IN_RANGE if row.kind == "range" else row.relation, row.target


def _names(store: Store, keys: Iterable[str]) -> dict[str, str]:
    """Return the name of each of these that is a synset."""
    ids = list(set(keys))
    return dict(store.revision.rows(query("corrections/names"), ids=ids)[0]["names"]) if ids else {}
