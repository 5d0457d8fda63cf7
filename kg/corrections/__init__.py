"""The user's corrections, and their effect on the graph. See docs/corrections.md.

A graph is always what its builds scored, revised by all its corrections. `revising` works out those revisions, with
`spreading` for the rows nearby, and `store` applies them so that they can be taken back. So a build lifts them, writes
its own rows, and applies them again by the same steps as `kg correct`. `ledger` notices edits that were made by hand.
"""

import logging
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cypher.graph import Graph
from cypher.store.manifest import manifests
from cypher.store.revision import Revision
from cypher.store.writer import sole_writer
from kg.common.corrections import FROM_BROWSER, FROM_FILE, Change, Correction
from kg.common.least_score import least_score
from kg.corrections import ledger
from kg.corrections.describing import changes, corrections_of_edits
from kg.corrections.magnitudes import resize
from kg.corrections.revising import Reviser
from kg.corrections.statements import OWN, Revised
from kg.corrections.store import Store, correction_node, stored_corrections, stored_nodes

log = logging.getLogger(__name__)

PART = "corrections"
KINDS = {"properties": ("assertion", "said", "range", "domain", "magnitude"), "facts": ("fact",)}  # of a part's rows


def correct(
    graph: Graph, new: Sequence[Correction] = (), undone: Sequence[Correction] = (), dry_run: bool = False
) -> list[Change]:
    """Record the `new` corrections and drop the `undone`, in one transaction, and return all that this changes."""
    with sole_writer(graph), Revision(graph, PART) as revision:
        revision.atomically()
        parts = manifests(revision)
        corrector = Corrector(revision, KINDS.keys() & parts)
        corrector.adopt_edits()
        corrector.record(new, undone)
        changed = corrector.apply(parts["properties"].details if "properties" in parts else {})
        if corrector.has_written and not dry_run:
            revision.publish({})
    return changed


class Corrector:
    """The steps by which the rows of some parts come to follow the corrections. `apply` is the last."""

    def __init__(self, revision: Revision, parts: Collection[str]) -> None:
        self._store, self._kinds = Store(revision), [kind for part in sorted(parts) for kind in KINDS[part]]
        self._lifted = False

    @property
    def has_written(self) -> bool:
        return self._store.has_written

    def adopt_edits(self) -> None:
        """Record the edges that the user has added or deleted. One of kg's is put back, to be hidden as any other."""
        added, deleted = ledger.edits(self._store, self._kinds)
        if added or deleted:
            log.info("You have added %d edges and deleted %d. They count as corrections.", len(added), len(deleted))
            self._store.disown(added)
            self._store.add({row: {} for row in deleted if row.origin != OWN})
            self.record(corrections_of_edits(self._store, added, deleted))

    def record(self, new: Sequence[Correction], undone: Sequence[Correction] = ()) -> None:
        """Store corrections, and delete others. Undoing an edge that the user added takes that edge away."""
        if made := {str(each) for each in undone if each.origin == FROM_BROWSER and each.label}:
            edges = [each.was for each in self._applied().values() if each.direct and each.because in made]
            self._store.remove(edges, own=True)
        last = max((each.number for each in stored_corrections(self._store.revision)), default=0) if new else 0
        nodes = {each.id: correction_node(replace(each, number=number)) for number, each in enumerate(new, last + 1)}
        self._store.replace_nodes("Correction", [each.id for each in undone], list(nodes.values()))

    def follow_file(self, triples: Iterable[Correction]) -> None:
        """Make the corrections that come from the relations file equal to these."""
        wanted = {each.id: each for each in triples}
        kept = {each.id: each for each in stored_corrections(self._store.revision) if each.origin == FROM_FILE}
        gone = [each for id, each in kept.items() if id not in wanted]
        self.record([each for id, each in wanted.items() if id not in kept], gone)

    def lift(self) -> None:
        """Leave the rows as their last build wrote them, so that the next can write over them."""
        self._store.move(self._applied(), {})
        if "magnitude" in self._kinds:
            resize(self._store, [])
        self._lifted = True

    def apply(self, details: Mapping[str, Any]) -> list[Change]:
        """Give the rows the revisions that the corrections make. `details` are those of the build's manifest."""
        store = self._store
        store.revision.atomically()
        corrections = sorted((e for e in stored_corrections(store.revision) if e.kind in self._kinds), key=_precedence)
        least = least_score(details["settings"]) if "assertion" in self._kinds else 1
        old = self._applied()
        new = Reviser(store, corrections, old, least).revisions() if corrections else {}
        store.move(old, new)
        resized = resize(store, corrections) if "magnitude" in self._kinds else []
        for kind in ledger.WATCHED.keys() & self._kinds:
            ledger.record(store.revision, kind, None if self._lifted else store.touched[kind])
        return changes(store, old, new, resized)

    def _applied(self) -> dict[str, Revised]:
        nodes = stored_nodes(self._store.revision, "Revised", self._kinds)
        return {node["id"]: Revised.of(node) for node in nodes}


def _precedence(correction: Correction) -> tuple[int, int]:
    """Later ones overrule earlier ones: the relations file's `assert`, its `block`, and then all others by age."""
    return (1 - correction.label if correction.origin == FROM_FILE else 2), correction.number
