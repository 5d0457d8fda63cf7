"""What a corpus describes most, and what it says more often than general English does."""

from math import log

from kg.query.records import Description, Said, Unusual, Where
from kg.query.said.descriptions import descriptions
from kg.query.said.rows import filters
from kg.query.snapshot import Snapshot, at_most

LEAST_LIFT = 2  # times as often as in general English, from which an adjective is unusual; less may be mere style
LEAST_COUNT = 3  # times that it must be stated; fewer may be chance
NOUNS = 3  # that are given with it


def most_described(store: Snapshot, limit: int | None, values: int | None, where: Where) -> list[Description]:
    """Return the `limit` nouns that the corpus describes most often, each with so many of its commonest `values`."""
    nouns = [row["noun"] for row in store.rows("said/nouns", limit=at_most(limit), **filters(store, where))]
    return list(descriptions(store, nouns, values, where).values())


def unusual(store: Snapshot, limit: int | None, where: Where) -> list[Unusual]:
    """Return the adjectives that the corpus states far more often than general English, the most telling first.

    General English is the text that WordNet's senses were counted in, with one more of each adjective so that none has
    zero. The order is by count x log(lift), which is an adjective's term in the divergence of the two distributions.
    """
    kept = filters(store, where)
    rows = store.rows("said/adjectives", **kept)
    stated, tagged = sum(row["count"] for row in rows), store.rows("said/tagged")[0]["total"]
    frequent = [row for row in rows if row["kept"] and row["count"] >= LEAST_COUNT]
    lifted = [row | {"lift": (row["count"] / stated) / ((row["tagged"] + 1) / (tagged + 1))} for row in frequent]
    ranked = sorted(
        (row for row in lifted if row["lift"] >= LEAST_LIFT),
        key=lambda row: (-row["count"] * log(row["lift"]), row["adjective"]),
    )

    def commonest(adjective: str) -> tuple[Said, ...]:
        found = store.rows("said/of_adjectives", words=[adjective], synsets=[], kinds=None, limit=NOUNS, **kept)
        return tuple(Said(**row["said"]) for row in found)

    return [
        Unusual(row["adjective"], row["count"], row["lift"], commonest(row["adjective"]))
        for row in ranked[: at_most(limit)]
    ]
