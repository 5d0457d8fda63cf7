"""How groups of documents differ in what they say of a noun."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from cypher.errors import InputError
from kg.common.intervals import wilson
from kg.common.names import Name
from kg.query.records import Grouped, Said, Share, Where
from kg.query.said.rows import Stored, record, subject
from kg.query.snapshot import Snapshot, at_most


def by_group(store: Snapshot, text: str, adjectives: Sequence[str], limit: int | None, where: Where) -> Grouped:
    """Return the share that each of a noun's `limit` commonest values has in each group that describes the noun.

    A share is of all that the group says of the noun, so no filter changes it.
    """
    if not record(store)["groups"]:
        raise InputError(
            "This knowledge base has no groups. Run `kg build` with --group-by COLUMN, or --group-by file."
        )
    found = subject(store, text, where, groups=True)
    tallies = {each.said: _tallies(each) for each in found.stored}
    totals: Counter[str] = Counter()
    for of_value in tallies.values():
        totals.update({group: count + denied for group, (count, denied) in of_value.items()})
    groups = {group: totals[group] for group in sorted(+totals, key=lambda group: (-totals[group], group))}
    words = {word for adjective in adjectives for word in Name.parse(adjective, "a").words}
    values = tuple(each for each in found.values if each.adjective in words or not adjectives)[: at_most(limit)]

    def share(said: Said, group: str) -> Share:
        count, denied = tallies[said].get(group, (0, 0))
        return Share(said, group, count, denied, groups[group], count / groups[group], *wilson(count, groups[group]))

    return Grouped(found.noun, values, groups, tuple(share(*pair) for pair in product(values, groups)))


def _tallies(stored: Stored) -> dict[str, tuple[int, int]]:
    """Return how often each group states a value, and how often it denies it."""
    if (lists := stored.tallies) is None:
        return {}
    return dict(zip(lists["groups"], zip(lists["group_counts"], lists["group_denied"], strict=True), strict=True))
