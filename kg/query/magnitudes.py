"""How long and how heavy things are, and which of two is more so."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from cypher.errors import InputError, StoreError
from kg.common.names import Name, Sense
from kg.common.quantities import COMPARATIVES, RELATIONS, SI, amount
from kg.query.records import Magnitude, Measure, Order, Profile, Where
from kg.query.resolution import resolve, unknown
from kg.query.snapshot import Snapshot, at_most

ODDS = 9  # that a thing lies below the top of its interval, which leaves a tenth on either side


@dataclass(frozen=True)
class Bound:
    """A condition of `find`, such as lighter than 1 kg."""

    comparative: str
    limit: Magnitude


def measures(store: Snapshot, texts: Iterable[str]) -> dict[str, list[Measure]]:
    """Return for each known name its likeliest physical sense, and then its other senses that have a size."""
    _require(store)
    senses = resolve(store.graph, {text: Name.parse(text, "n") for text in texts}, "n")
    stored = _stored(store, (sense for each in senses.values() for sense in each))

    def ranked(candidates: list[Sense]) -> list[Measure]:
        word = candidates[0].word  # `glasses` is a word of its own before it is a plural.
        first = next((sense for sense in candidates if word in stored[sense.id]["likeliest_for"]), candidates[0])
        others = (_measure(sense, stored[sense.id]) for sense in candidates if sense != first)
        return [_measure(first, stored[first.id]), *(each for each in others if each.length or each.mass)]

    return {text: ranked(candidates) for text, candidates in senses.items() if candidates}


def measure(store: Snapshot, text: str) -> list[Measure]:
    """Return what `measures` does for one name, which must be known."""
    if answers := measures(store, [text]):
        return answers[text]
    raise unknown(store.graph, text, "n")


def chance_of_more(one: Magnitude, other: Magnitude) -> float:
    """Return the chance that `one` is the greater, if the error in the logarithm of their ratio is logistic.

    >>> round(chance_of_more(Magnitude(2, 1, 4), Magnitude(1, 1, 1)), 2)
    0.9
    """
    lead = math.log(one.value / other.value)
    margin = math.hypot(*(math.log(each.high / each.low) / 2 for each in (one, other)))
    if margin == 0:
        return 0.5 if lead == 0 else float(lead > 0)
    return (1 + math.tanh(math.log(ODDS) * lead / margin / 2)) / 2


def orders(store: Snapshot, first: str, second: str, where: Where) -> tuple[Order, ...]:
    """Return how surely the first noun is the larger, and the heavier, where both have that quantity.

    `where` filters these as if they were inferred assertions of hasSize and hasWeight.
    """
    filters = store.filters(where)
    if not _has_magnitudes(store) or filters["attested"]:
        return ()
    one, other = measure(store, first)[0], measure(store, second)[0]
    limits = {comparative: other.of(COMPARATIVES[comparative][0]) for comparative in ("larger", "heavier")}
    compared = (_order(one, Bound(name, limit), other.sense) for name, limit in limits.items() if limit)
    return tuple(
        order
        for order in compared
        if order
        and max(order.score, 1 - order.score) >= filters["min_score"]
        and (not where.get("relations") or RELATIONS[order.quantity] in filters["relations"])
    )


def bound(store: Snapshot, comparative: str, text: str) -> Bound:
    """Return the condition that a thing is `larger`, or the like, than a quantity or a noun."""
    _require(store)
    quantity = COMPARATIVES[comparative][0]
    example = f"a noun with a typical {quantity}, or a {quantity} such as '2 {SI[quantity]}'"
    if stated := amount(text):
        fits = stated.quantity == quantity and 0 < stated.value < math.inf
        limit = Magnitude(stated.value, stated.value, stated.value) if fits else None
    else:
        bare = re.sub(r"(?i)^\s*an? ", "", text)
        known = measures(store, [text, bare])
        if not known and not re.search(r"\d", text):
            raise unknown(store.graph, bare, "n")
        limit = next((senses[0].of(quantity) for senses in known.values()), None)
    if limit is None:
        raise InputError(f"Cannot tell what is {comparative} than {text!r}. Name {example}.")
    return Bound(comparative, limit)


def all_within(store: Snapshot, bounds: list[Bound], kinds: list[str] | None, limit: int | None) -> list[Profile]:
    """Return the nouns of these kinds that meet every condition, the most familiar first."""
    meanings = ((*COMPARATIVES[each.comparative], each.limit.value) for each in bounds)
    asked = [{"key": f"{quantity}_{SI[quantity]}", "sign": sign, "limit": value} for quantity, sign, value in meanings]
    rows = store.rows("find_within", bounds=asked, kinds=kinds, limit=at_most(limit))
    return [Profile(Sense.of(**row["sense"]), ()) for row in rows]


def within(store: Snapshot, profiles: list[Profile], bounds: list[Bound], min_score: float) -> Iterator[Profile]:
    """Yield the profiles that more likely than not meet every condition, each with its `orders`."""
    stored = _stored(store, (profile.sense for profile in profiles))
    for profile in profiles:
        if row := stored.get(profile.sense.id):
            compared = (_order(_measure(profile.sense, row), bound) for bound in bounds)
            met = tuple(order for order in compared if order and order.score > 0.5 and order.score >= min_score)
            if len(met) == len(bounds):
                yield replace(profile, orders=met)


def _has_magnitudes(store: Snapshot) -> bool:
    return "properties" in store.parts and bool(store.parts["properties"].details.get("magnitudes"))


def _require(store: Snapshot) -> None:
    store.require("properties")
    if not _has_magnitudes(store):
        raise StoreError("This build has no lengths and masses. Run `kg build` again, with the default method.")


def _order(measured: Measure, bound: Bound, other: Sense | None = None) -> Order | None:
    quantity, sign = COMPARATIVES[bound.comparative]
    if (own := measured.of(quantity)) is None:
        return None
    chance = chance_of_more(own, bound.limit) if sign > 0 else chance_of_more(bound.limit, own)
    return Order(measured.sense, own, bound.comparative, other, bound.limit, chance)


def _stored(store: Snapshot, senses: Iterable[Sense]) -> dict[str, Mapping[str, Any]]:
    return {row["id"]: row for row in store.rows("magnitudes", nouns=list({sense.id for sense in senses}))}


def _measure(sense: Sense, row: Mapping[str, Any]) -> Measure:
    return Measure(sense, *(row[quantity] and Magnitude(**row[quantity]) for quantity in SI))
