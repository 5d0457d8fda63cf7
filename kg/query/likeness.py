"""Nouns compared by their properties."""

from kg.common.names import Sense
from kg.query.magnitudes import orders
from kg.query.profiles import readings
from kg.query.records import Assertion, Comparison, Neighbour, Profile, Similar, Where
from kg.query.snapshot import Snapshot, at_most


def similar(store: Snapshot, noun: str, limit: int | None, where: Where) -> Similar:
    """By the weighted Jaccard similarity: the sum of the lesser saliences over the sum of the greater."""
    profile = readings(store, noun, where)[0]
    # Of parallel edges, which only a user makes, the most salient counts.
    saliences = {(each.relation, each.adjective_synset): each.salience for each in reversed(profile.assertions)}
    properties = [
        {"relation": relation, "adjective": adjective, "salience": salience}
        for (relation, adjective), salience in saliences.items()
    ]
    rows = store.rows(
        "similar",
        properties=properties,
        total=sum(saliences.values()),
        limit=at_most(limit),
        noun=profile.sense.id,
        **store.filters(where),
    )
    neighbours = (Neighbour(Sense.of(**row["sense"]), row["score"], tuple(row["shared"])) for row in rows)
    return Similar(profile.sense, tuple(neighbours))


def compare(store: Snapshot, first: str, second: str, where: Where) -> Comparison:
    left, right = readings(store, first, where)[0], readings(store, second, where)[0]
    ours, theirs = _by_property(left), _by_property(right)
    shared = [(assertion, theirs[key]) for key, assertion in ours.items() if key in theirs]
    return Comparison(
        left.sense,
        right.sense,
        tuple(sorted(shared, key=lambda pair: -min(each.salience for each in pair))),
        tuple(assertion for key, assertion in ours.items() if key not in theirs),
        tuple(assertion for key, assertion in theirs.items() if key not in ours),
        orders(store, first, second, where),
    )


def _by_property(profile: Profile) -> dict[tuple[str, str], Assertion]:
    """By the adjective's word, because two senses of `sour` for the same relation set no nouns apart."""
    found: dict[tuple[str, str], Assertion] = {}
    for assertion in profile.assertions:
        found.setdefault((assertion.relation, assertion.adjective), assertion)
    return found
