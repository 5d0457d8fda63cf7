"""What is known of a noun: its senses' assertions, those that they inherit, and harvested facts."""

from collections.abc import Iterable, Sequence
from typing import Any

from kg.common.names import Name, Sense
from kg.query.records import Assertion, Entry, Fact, Profile, Where
from kg.query.resolution import resolve, unknown
from kg.query.snapshot import Snapshot

HYPERNYMS = 8  # How many may fill in for the relations that were asked for.


def entries(store: Snapshot, texts: Iterable[str], inherit: bool, where: Where) -> dict[str, Entry]:
    """The entry of each name that has one. The number of queries does not grow with the number of names."""
    store.require("properties", "facts")
    filters = store.filters(where)
    names = {text: Name.parse(text, "n") for text in texts}
    senses = resolve(store.graph, names, "n") if "lexicon" in store.parts else {text: [] for text in names}
    hypernyms = 0 if not inherit or filters["attested"] else HYPERNYMS if where.get("relations") else 1
    profile = profiles(store, {sense for each in senses.values() for sense in each}, hypernyms, filters)
    heads = {text: _heads(name, senses[text]) for text, name in names.items()}
    facts = fact_rows(store, {head for each in heads.values() for head in each}, filters)
    found = {}
    for text, name in names.items():
        stored = [head for head in heads[text] if head in facts]
        if senses[text] or stored:
            suits = {None, *(sense.id for sense in senses[text])}
            found[text] = Entry(
                tuple(profile[sense] for sense in senses[text]),
                tuple(
                    Fact(head, *row[:-1])
                    for head in stored
                    for row in facts[head]
                    if not name.one_sense or row[-1] in suits
                ),
            )
    return found


def entry(store: Snapshot, text: str, inherit: bool, where: Where) -> Entry:
    if found := entries(store, [text], inherit, where):
        return found[text]
    raise unknown(store.graph, text, "n", concepts="facts" in store.parts)


def readings(store: Snapshot, text: str, where: Where) -> list[Profile]:
    """A name's senses that have assertions of their own, else those that inherit some, else all."""
    store.require("properties")
    if not (found := entry(store, text, True, where).senses):
        raise unknown(store.graph, text, "n")
    described = [profile for profile in found if profile.assertions]
    own = [profile for profile in described if not profile.assertions[0].inherited_from]
    return own or described or list(found)


def profiles(store: Snapshot, senses: set[Sense], hypernyms: int, filters: dict[str, Any]) -> dict[Sense, Profile]:
    """Each relation that a sense lacks comes from the nearest of so many hypernyms that has it."""
    nouns = list({sense.id for sense in senses}) if filters["relations"] else []
    rows = store.rows("profiles", nouns=nouns, hypernyms=hypernyms, **filters) if nouns else []
    stored = {row["id"]: (row["own"], row["hypernyms"]) for row in rows}
    found = {}
    for sense in senses:
        own, above = stored.get(sense.id, ([], []))
        known = assertions(sense, _by_salience(own))
        for hypernym, theirs in above:
            covered = {assertion.relation for assertion in known}
            lacking = _by_salience(row for row in theirs if row[0] not in covered)
            known += assertions(sense, ([*row[:-2], True, 0, hypernym] for row in lacking))
        found[sense] = Profile(sense, tuple(known))
    return found


def assertions(sense: Sense, rows: Iterable[list[Any]]) -> list[Assertion]:
    """Records from the lists of `assertion.cypher`."""
    return [Assertion(sense.word, sense.name, sense.id, *row) for row in rows]


def fact_rows(store: Snapshot, heads: Iterable[str], filters: dict[str, Any]) -> dict[str, list[list[Any]]]:
    """For each head that is a concept, the cells of its `Fact`s, each followed by the head's synset."""
    rows = store.rows("facts", heads=list(heads), **filters) if "facts" in store.parts else []
    return {row["head"]: row["facts"] for row in rows}


def _by_salience(rows: Iterable[list[Any]]) -> list[list[Any]]:
    return sorted(rows, key=lambda row: (-(row[5] or 0), -row[4], row[3], row[0]))


def _heads(name: Name, senses: Sequence[Sense]) -> list[str]:
    """The concepts that a name may stand for."""
    words = [sense.word for sense in senses] if name.one_sense else name.words
    return list(dict.fromkeys(words))
