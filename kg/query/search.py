"""From properties and relations to the senses that have them."""

from collections.abc import Sequence

from cypher.errors import InputError
from kg.common.names import Sense
from kg.query.profiles import assertions
from kg.query.records import Member, Profile, Where
from kg.query.resolution import senses
from kg.query.snapshot import Snapshot, at_most


def find(
    store: Snapshot, adjectives: Sequence[str], kind: str | None, limit: int | None, where: Where
) -> list[Profile]:
    store.require("properties")
    if not adjectives:
        raise InputError("Name at least one adjective.")
    rows = store.rows(
        "find",
        adjectives=[[sense.id for sense in senses(store.graph, text, "a")] for text in adjectives],
        kinds=None if kind is None else [sense.id for sense in senses(store.graph, kind, "n")],
        limit=at_most(limit),
        **store.filters(where),
    )
    found = [(Sense.of(**row["sense"]), row["assertions"]) for row in rows]
    return [Profile(sense, assertions(sense, matches)) for sense, matches in found]


def members(store: Snapshot, relation: str, membership: str, limit: int | None, where: Where) -> list[Member]:
    """The senses that are `IN_RANGE` or `IN_DOMAIN` of a relation, the surest first."""
    return _members(store, relation, membership, limit, where, where.get("min_score", 0.0))


def commonest_values(store: Snapshot, relation: str, limit: int, where: Where) -> list[Member]:
    """The senses of a relation's range that have the most assertions, of those that `where` keeps."""
    used = (member for member in _members(store, relation, "IN_RANGE", None, where, 0.0) if member.assertions)
    return sorted(used, key=lambda member: -member.assertions)[:limit]


def _members(
    store: Snapshot, relation: str, membership: str, limit: int | None, where: Where, min_member_score: float
) -> list[Member]:
    store.require("properties")
    if (name := store.relation(relation)) not in store.relations:
        raise InputError(f"{name} is a relation of harvested facts, which has no range or domain.")
    filters = store.filters(where | {"relations": [name]}) | {"min_member_score": min_member_score}
    rows = store.rows("members", relation=name, membership=membership, limit=at_most(limit), **filters)
    return [Member(Sense.of(**row["sense"]), row["score"], row["assertions"]) for row in rows]
