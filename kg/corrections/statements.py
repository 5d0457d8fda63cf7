"""The rows that corrections bear on, as the build scored them and as corrections leave them."""

import hashlib
from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, Literal, Self

from cypher.graph import Row

OWN = "own"  # the origin of an edge that the user made


@dataclass(frozen=True, slots=True)
class Statement:
    """A row as the build scored it. Its first five fields say which edge it is, or would be."""

    kind: str  # assertion, said, fact, range or domain
    type: str
    source: str  # a synset, or the text of a phrase or a concept
    target: str  # the same, or a relation's name
    detail: str = ""  # what tells parallel edges apart: a said row's two words, or the sense of a fact's head
    relation: str = ""
    score: float | None = None  # None if the build kept no such row
    accepted: bool = False
    origin: str = "inferred"  # as in an export
    count: int = 0
    denied: int = 0
    own: bool = False  # whether the user has made such an edge too

    @property
    def id(self) -> str:
        return f"{self.kind}\t{self.type}\t{self.source}\t{self.target}\t{self.detail}"

    @property
    def where(self) -> Row:
        """Return the `row` by which queries find its edges."""
        return {name: getattr(self, name) for name in ("id", "kind", "type", "source", "target", "detail")}

    def properties(self) -> Row:
        """Return what a new edge for it has."""
        digest = hashlib.blake2b(self.id.encode(), digest_size=8).digest()
        edge: Row = {"score": self.score, "digest": int.from_bytes(digest, signed=True)}
        if self.kind in ("range", "domain"):
            return edge
        edge |= {"relation": self.relation or None, "count": self.count}
        if self.kind == "said":
            return edge | dict(zip(("noun", "adjective"), self.detail.split("\t"), strict=True), denied=self.denied)
        edge["inferred"] = self.origin == "inferred"
        if self.kind == "fact":
            flags = {name: self.origin == name for name in ("seed", "labelled")}
            return edge | flags | {"head_synset": self.detail or None}
        return edge | {"salience": round((self.score or 0) / 2, 3)}


@dataclass(frozen=True, slots=True)
class Revised:
    """A statement to which corrections give another score, verdict or relation. It is stored as a `(:Revised)`."""

    was: Statement
    score: float
    accepted: bool
    because: str  # the correction that bears on it most
    direct: bool = False  # whether that correction names it
    relation: str | None = None  # of a said row, if its adjective has changed ranges
    words: tuple[str, ...] = ()  # of an assertion, if the user typed them

    @property
    def effect(self) -> Literal["hidden", "added", "updated", "none"]:
        """Return what this does to the edges. The user's own never gets another score."""
        if not self.accepted:
            return "hidden" if self.was.accepted or self.was.own else "none"
        return "updated" if self.was.accepted else "none" if self.was.own else "added"

    def properties(self) -> Row:
        """Return the properties of its edge that differ from the build's."""
        edge: Row = {"score": self.score, "asserted": self.direct or None}
        if self.effect == "added" and self.direct and self.was.kind in ("assertion", "fact"):
            edge |= {"inferred": False} | dict(zip(("noun", "adjective"), self.words, strict=False))
        return edge | ({} if self.relation is None else {"relation": self.relation or None})

    def node(self) -> Row:
        """Return the properties of its node: the statement's, with the revised ones after `now_`."""
        now = {f"now_{field.name}": getattr(self, field.name) for field in fields(self)[1:]}
        return asdict(self.was) | now | {"id": self.was.id, "now_words": list(self.words)}

    @classmethod
    def of(cls, node: Mapping[str, Any]) -> Self:
        """Return what `node` was made from."""
        was = Statement(**{field.name: node[field.name] for field in fields(Statement) if field.name in node})
        now = {name.removeprefix("now_"): value for name, value in node.items() if name.startswith("now_")}
        return replace(cls(was, **now), words=tuple(now["words"]))
