"""From properties and relations to the senses that have them."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice
from math import prod

from cypher.errors import InputError
from kg.common.names import Name, Sense
from kg.query import magnitudes
from kg.query.profiles import assertions
from kg.query.records import Fact, Member, Profile, Where
from kg.query.resolution import resolve, senses, unknown
from kg.query.said.search import said_to_be
from kg.query.snapshot import Snapshot, at_most

log = logging.getLogger(__name__)

VERB_TAILS = ["UsedFor", "CapableOf", "Desires"]  # The relations whose tail may be a verb with its object.


def find_within(
    store: Snapshot,
    adjectives: Sequence[str],
    facts: Sequence[tuple[str, str]],
    than: Mapping[str, str],
    kind: str | None,
    limit: int | None,
    where: Where,
    said: bool,
) -> list[Profile]:
    """Return what `find` does, within limits. `than` has a noun or a quantity for comparatives such as `lighter`."""
    if not than:
        return find(store, adjectives, facts, kind, limit, where, said)
    bounds = [magnitudes.bound(store, comparative, text) for comparative, text in than.items()]
    min_score = store.filters(where)["min_score"]
    if adjectives or facts:
        profiles = find(store, adjectives, facts, kind, None, where, said)
    else:
        profiles = magnitudes.all_within(store, bounds, _kinds(store, kind), None if min_score > 0.5 else limit)
    return list(islice(magnitudes.within(store, profiles, bounds, min_score), at_most(limit)))


def find(
    store: Snapshot,
    adjectives: Sequence[str],
    facts: Sequence[tuple[str, str]],
    kind: str | None,
    limit: int | None,
    where: Where,
    said: bool = False,
) -> list[Profile]:
    """The senses that have all the adjectives, and a fact for each relation and tail, with what matched.

    With `said`, the adjectives need not be typical, but the corpus must state them.
    """
    if adjectives or not facts:
        store.require("properties")
    if not adjectives and not facts:
        raise InputError("Name at least one adjective or fact.")
    kinds = _kinds(store, kind)
    with_facts = {each.sense.id: each for each in _with_facts(store, facts, kinds, where)} if facts else {}
    if not adjectives:
        return list(with_facts.values())[: at_most(limit)]
    if said:
        stated = said_to_be(store, adjectives, kinds, where)
        if facts:
            stated = [
                replace(each, facts=with_facts[id].facts) for each in stated if (id := each.sense.id) in with_facts
            ]
        return stated[: at_most(limit)]
    named = _adjective_senses(store, adjectives)
    rows = store.rows(
        "find",
        adjectives=list(named.values()),
        kinds=kinds,
        among=list(with_facts) if facts else None,
        limit=at_most(limit),
        **store.filters(where),
    )
    if not rows:
        _warn_of_no_range(store, named)
    found = [(Sense.of(**row["sense"]), row["assertions"]) for row in rows]
    return [
        Profile(sense, assertions(sense, matches), with_facts[sense.id].facts if facts else ())
        for sense, matches in found
    ]


def _kinds(store: Snapshot, kind: str | None) -> list[str] | None:
    return None if kind is None else [sense.id for sense in senses(store.graph, kind, "n")]


def _adjective_senses(store: Snapshot, texts: Sequence[str]) -> dict[str, list[str]]:
    """Return the ids of each adjective's senses. One that only the corpus has is known, but has none."""
    names = {text: Name.parse(text, "a") for text in texts}
    senses_of = resolve(store.graph, names, "a")
    for text, name in names.items():
        if not senses_of[text] and not store.rows("said/own_adjectives", words=list(name.spellings)):
            raise unknown(store.graph, text, "a")
    return {text: [sense.id for sense in senses_of[text]] for text in names}


def _warn_of_no_range(store: Snapshot, adjectives: Mapping[str, list[str]]) -> None:
    """Name each adjective that has no sense in a range, since nothing can then be typically so."""
    advice = "A relations file can give it one" + ", and --said finds what the corpus calls so" * store.keeps_said
    for text, ids in adjectives.items():
        if not store.rows("in_range", adjectives=ids)[0]["found"]:
            log.warning("%r is in no relation's range, so it is typical of nothing. %s.", text, advice)


def _with_facts(
    store: Snapshot, facts: Sequence[tuple[str, str]], kinds: list[str] | None, where: Where
) -> list[Profile]:
    """The senses that have a fact for each relation and tail, the surest first. The verb `cut` matches `cut bread`."""
    store.require("facts")
    matches = []
    for text, tail in facts:
        if (relation := store.relation(text)) in store.relations:
            raise InputError(f"{relation} is a relation of properties, not of facts. Name its adjective instead.")
        tails = Name.parse(tail, "n").words
        beginnings = [f"{word} " for word in tails] if relation in VERB_TAILS else []
        filters = store.filters(where | {"relations": [relation]})
        rows = store.rows("find_facts", tails=list(tails), beginnings=beginnings, kinds=kinds, **filters)
        matches.append({Sense.of(**row["sense"]): Fact(**row["fact"]) for row in rows})
    common = set(matches[0]).intersection(*matches)
    profiles = [Profile(sense, (), tuple(match[sense] for match in matches)) for sense in common]
    return sorted(profiles, key=lambda each: (-prod(fact.score for fact in each.facts), each.sense.id))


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
    return [Member(Sense.of(**row["sense"], word=row["word"]), row["score"], row["assertions"]) for row in rows]
