"""The graph as corrections read and write it. All of it happens in the caller's transaction."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import asdict, fields, replace
from functools import cached_property
from typing import Any, get_args

import polars as pl

from cypher.frames import Source
from cypher.graph import Row
from cypher.queries import any_of, fill, query, quote
from cypher.store.layers import retire_edges
from cypher.store.revision import Revision
from kg.common.corrections import Correction, Kind
from kg.common.sense_graphs import SenseGraphs
from kg.corrections.spreading import Likeness
from kg.corrections.statements import OWN, Revised, Statement
from loaders.support.relation_names import edge_type

# All that `Statement.properties` and `Revised.properties` may give an edge. Any other property is the user's.
_WRITTEN = "score digest relation count denied noun adjective inferred seed labelled head_synset salience asserted"


def stored_nodes(source: Source, label: str, kinds: Collection[str]) -> list[Row]:
    """Return the properties of the nodes with this label, and of these kinds."""
    return list(source.rows(fill("corrections/nodes", label=quote(label)), kinds=list(kinds))[0]["nodes"])


def stored_corrections(source: Source) -> list[Correction]:
    """Return all the corrections, oldest first."""
    names, found = {field.name for field in fields(Correction)}, []
    for node in stored_nodes(source, "Correction", get_args(Kind)):
        correction = Correction(**{name: node[name] for name in names & node.keys()})
        found.append(replace(correction, heads=tuple(correction.heads), tails=tuple(correction.tails)))
    return sorted(found, key=lambda correction: correction.number)


def correction_node(correction: Correction) -> Row:
    return asdict(correction) | {"id": correction.id, "heads": list(correction.heads), "tails": list(correction.tails)}


def relation_types(source: Source) -> dict[str, str]:
    """Return the edge type of each relation that assertions can have."""
    return {row["name"]: row["type"] for row in source.rows(query("query/relations"))}


class Store:
    """`touched` has the types, by kind, that have other edges than their ledgers list."""

    def __init__(self, revision: Revision) -> None:
        self.revision = revision
        self.touched: dict[str, set[str]] = defaultdict(set)
        self._wrote_nodes = False

    @property
    def has_written(self) -> bool:
        return self._wrote_nodes or any(self.touched.values())

    @cached_property
    def types(self) -> dict[str, str]:
        """The `relation_types`. A build must have written its relations by the time that this is read."""
        return relation_types(self.revision)

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness.of(SenseGraphs(self.revision))

    def replace_nodes(self, label: str, gone: Iterable[str], new: Sequence[Row]) -> None:
        """Delete the nodes with these ids, and put the new ones in the place of those that have theirs."""
        if ids := [*gone, *(node["id"] for node in new)]:
            self._wrote_nodes = True
            self.revision.rows(fill("corrections/delete_nodes", label=quote(label)), ids=ids)
            self.revision.rows(fill("corrections/create_nodes", label=quote(label)), nodes=new)

    def read(self, kind: str, name: str, /, **params: Any) -> list[Statement]:
        """Return the rows of `cypher/corrections/stored/<name>.cypher`. The user's own edges have the origin OWN."""
        text = fill(f"corrections/stored/{name}", types=any_of(self.types.values()), type=f"IN_{kind.upper()}")
        relation_of = {type: relation for relation, type in self.types.items()}
        [found] = self.revision.rows(text, type_of=self.types, relation_of=relation_of, **params)
        rows = (row for row in found["rows"] if row["source"] and row["target"])
        return [Statement(kind, row.pop("type", None) or edge_type(row["relation"]), **row) for row in rows]

    def move(self, old: Mapping[str, Revised], new: Mapping[str, Revised]) -> None:
        """Take the edges and the `(:Revised)` nodes from the `old` revisions to the `new`. Both are by id."""

        def only_in(these: Mapping[str, Revised], those: Mapping[str, Revised], effect: str) -> list[Revised]:
            same = {id for id, each in those.items() if each.effect == effect}
            return [each for id, each in these.items() if each.effect == effect and id not in same]

        changed = [each for id, each in new.items() if each != old.get(id)]
        self._write("unhide", {each.was: {} for each in only_in(old, new, "hidden")}, by_type=True)
        renewed = [old[each.was.id] for each in changed if each.was.id in old]
        undone = [*(each for id, each in old.items() if id not in new), *renewed]
        self.remove([each.was for each in undone if each.effect == "added"], own=False)
        self._write("update", {each.was: _restored(each) for each in undone if each.effect == "updated"})

        self._write("hide", {each.was: {} for each in only_in(new, old, "hidden")})
        self.add({replace(each.was, score=each.score): each.properties() for each in changed if each.effect == "added"})
        self._write("update", {each.was: each.properties() for each in changed if each.effect == "updated"})
        self.replace_nodes("Revised", old.keys() - new.keys(), [each.node() for each in changed])

    def add(self, statements: Mapping[Statement, Row]) -> None:
        """Make an edge for each statement, with these properties beside its own."""
        if concepts := _concepts(statements):
            self.revision.rows(query("corrections/add_concepts"), texts=concepts)
        self._write("add", {each: each.properties() | more for each, more in statements.items()}, by_type=True)

    def remove(self, statements: Collection[Statement], own: bool) -> None:
        """Delete kg's edges of these statements, or else the user's `own`. What the user has put on one is kept."""
        for found in self._write("edge_ids", {each: {} for each in statements}, own=own):
            retire_edges(self.revision, pl.DataFrame(found, {"id": pl.Int64}), _WRITTEN.split())
        if concepts := _concepts(statements):
            self.revision.rows(query("corrections/drop_concepts"), texts=concepts)

    def disown(self, statements: Collection[Statement]) -> None:
        """Make the edges of these statements the user's own."""
        self._write("update", {each: {"digest": None} for each in statements})

    def _write(self, name: str, edges: Mapping[Statement, Row], by_type: bool = False, **params: Any) -> list[Row]:
        """Run `cypher/corrections/<name>.cypher` on each kind of statement, or on each type, with their properties."""
        groups, results = defaultdict(list), []
        for statement, properties in edges.items():
            if name != "update":
                self.touched[statement.kind].add(statement.type)
            groups[statement.kind, statement.type * by_type].append(statement.where | {"properties": properties})
        for (kind, type), rows in groups.items():
            text = fill(f"corrections/{name}", ends=query(f"corrections/ends/{kind}"), type=quote(type or "ANY"))
            results += self.revision.rows(text, rows=rows, **params)
        return results


def as_built(stored: Iterable[Statement], revised: Iterable[Revised]) -> dict[str, Statement]:
    """Return by id the `stored` statements as they would be without the revisions that have been applied to them."""
    revisions = {each.was.id: each for each in revised}
    built, own = dict[str, Statement](), dict[str, Statement]()
    hidden = [each.was for each in revisions.values() if each.effect == "hidden"]
    for statement in [*stored, *hidden]:
        revision = revisions.get(statement.id)
        if statement.origin == OWN or statement.own:
            own[statement.id] = replace(statement, score=None, accepted=False, origin="inferred", count=0)
        if statement.origin == OWN or statement.score is None:
            continue
        if not (revision and statement.accepted):
            built.setdefault(statement.id, statement)
        elif revision.effect != "added":
            built[statement.id] = replace(revision.was, own=False)
    return built | {id: replace(built.get(id, blank), own=True) for id, blank in own.items()}


def _restored(revised: Revised) -> Row:
    """Return the build's values of the properties that the revision has set."""
    built = revised.was.properties()
    return {name: built.get(name) for name in revised.properties()}


def _concepts(statements: Iterable[Statement]) -> list[str]:
    return sorted({end for each in statements if each.kind == "fact" for end in (each.source, each.target)})
