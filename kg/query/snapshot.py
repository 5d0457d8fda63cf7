"""What one build of the knowledge base holds, and reading from that build alone."""

from collections.abc import Callable
from functools import cache, cached_property
from typing import Any, TypeVar

from cypher.errors import InputError, StoreError
from cypher.graph import Graph, Row
from cypher.queries import any_of, fill, query
from cypher.store.manifest import manifests
from kg.common.said import keeps_said
from kg.query.records import Where
from loaders.support.relation_names import meant

T = TypeVar("T")

EVERYTHING = 2**31 - 1  # A LIMIT that is none.


class Snapshot:
    """The graph, with what is worth remembering for as long as no part is published anew."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.revisions = graph.revisions
        self.parts = manifests(graph)
        self.keeps_said = keeps_said(self.parts)

    def require(self, *parts: str) -> None:
        """Fail unless one of these parts is published."""
        if self.parts.keys().isdisjoint(parts):
            commands = " or ".join("`kg harvest`" if part == "facts" else "`kg build`" for part in parts)
            raise StoreError(f"This knowledge base has no {' or '.join(parts)} yet. Run {commands}.")

    @cached_property
    def relations(self) -> dict[str, str]:
        """The edge type of each of WebChild's relations, and of the user's."""
        rows = self.graph.rows(query("query/relations")) if "properties" in self.parts else []
        return {row["name"]: row["type"] for row in rows}

    @cached_property
    def fact_relations(self) -> list[str]:
        rows = self.rows("fact_relations") if "facts" in self.parts else []
        return [row["name"] for row in rows]

    @cached_property
    def pair_total(self) -> int:
        """How many noun-adjective pairs the corpus has."""
        return int(self.rows("pair_total")[0]["total"])

    def rows(self, name: str, /, **params: Any) -> list[Row]:
        """The rows of `cypher/query/<name>.cypher`, whose `<<types>>` are those of the `relations` given."""
        relation_of = {self.relations[relation]: relation for relation in params.get("relations", ())}
        return self.graph.rows(statement(name, tuple(relation_of)), relation_of=relation_of, **params)

    def filters(self, where: Where) -> dict[str, Any]:
        """The parameters by which queries keep assertions and facts. Those of an absent part keep none."""
        if strangers := where.keys() - Where.__annotations__.keys():
            raise TypeError(f"Unexpected keyword {min(strangers)!r}")
        min_score = where.get("min_score", 0.0)
        if not 0 <= min_score <= 1:
            raise InputError(f"A score lies between 0 and 1, so {min_score} is no use as the lowest.")
        asked = where.get("relations") or ()
        named = [self.relation(name) for name in ([asked] if isinstance(asked, str) else asked)]
        return {
            "relations": [name for name in self.relations if name in named or not named],
            "fact_relations": None
            if not named and "facts" in self.parts
            else [name for name in named if name not in self.relations],
            "min_score": float(min_score),
            "attested": bool(where.get("attested")),
        }

    def relation(self, text: str) -> str:
        """The name of the relation that the user means."""
        if names := meant(text, self.relations) or meant(text, self.fact_relations):
            return names[0]
        known = ", ".join([*self.relations, *self.fact_relations])
        raise InputError(f"There is no relation {text!r}. There are {known}.")


class Reader:
    """Runs reads so that each sees one build, and keeps that build's snapshot for the next."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._last: Snapshot | None = None

    def __call__(self, read: Callable[[Snapshot], T]) -> T:
        return self.graph.consistent(lambda: read(self._snapshot()))

    def _snapshot(self) -> Snapshot:
        if self._last is None or self._last.revisions != self.graph.revisions:
            self._last = Snapshot(self.graph)
        return self._last


def at_most(limit: int | None) -> int:
    if limit is not None and limit < 0:
        raise InputError("A limit cannot be negative.")
    return EVERYTHING if limit is None else min(limit, EVERYTHING)


@cache
def statement(name: str, types: tuple[str, ...]) -> str:
    """A query with the fragments that queries share, and with the edge types of assertions."""
    return fill(f"query/{name}", types=any_of(types))
