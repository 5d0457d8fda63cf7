"""Assertions and facts as a networkx graph."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import networkx as nx

from kg.common.names import Sense
from kg.query.profiles import entries, facts, profile
from kg.query.records import Entry, Where
from kg.query.resolution import unknown
from kg.query.snapshot import Snapshot

if TYPE_CHECKING:
    Network = nx.MultiDiGraph[str]


def to_networkx(store: Snapshot, nouns: Iterable[str] | None, where: Where) -> "Network":
    graph: Network = nx.MultiDiGraph()
    for entry in [_everything(store, where)] if nouns is None else _named(store, list(nouns), where):
        for described in entry.senses:
            sense = described.sense
            for each in described.assertions:
                graph.add_node(sense.name, kind="noun", synset=sense.id, gloss=sense.gloss)
                graph.add_node(each.adjective_sense, kind="adjective", synset=each.adjective_synset)
                numbers = {name: getattr(each, name) for name in ("score", "salience", "inferred", "count")}
                graph.add_edge(sense.name, each.adjective_sense, each.relation, relation=each.relation, **numbers)
        for fact in entry.facts:
            graph.add_nodes_from([fact.head, fact.tail], kind="concept")
            numbers = {"score": fact.score, "seed": fact.seed, "count": fact.count, "inferred": fact.inferred}
            other_sense = graph.get_edge_data(fact.head, fact.tail, fact.relation)
            if not other_sense or other_sense["score"] < fact.score:
                graph.add_edge(fact.head, fact.tail, fact.relation, relation=fact.relation, **numbers)
    return graph


def _named(store: Snapshot, nouns: list[str], where: Where) -> Iterable[Entry]:
    found = entries(store, nouns, True, where)
    if missing := [noun for noun in nouns if noun not in found]:
        raise unknown(store.graph, missing[0], "n")
    return found.values()


def _everything(store: Snapshot, where: Where) -> Entry:
    store.require("properties", "facts")
    filters = store.filters(where)
    facts_of = facts(store, store.rows("heads")[0]["heads"], filters)
    return Entry(
        tuple(profile(Sense.of(**row["sense"]), row["assertions"]) for row in store.rows("all_profiles", **filters)),
        tuple(fact for head in sorted(facts_of) for fact in facts_of[head]),
    )
