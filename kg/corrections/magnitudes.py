"""Corrected lengths and masses. They are set on the nouns' nodes, and a `(:Resized)` keeps the build's values."""

import json
import math
from collections.abc import Collection, Iterator, Sequence

import polars as pl

from cypher.graph import Row
from cypher.queries import query
from kg.common.corrections import UNDONE, Change, Correction
from kg.common.quantities import SI
from kg.corrections.parameters import LEAST_SHIFT, MAGNITUDE_VARIANCE
from kg.corrections.spreading import spread
from kg.corrections.store import Store, stored_nodes
from loaders.support.matrices import positions
from loaders.wordnet.inventory import inventory

_ENDINGS = ("", "_low", "_high", "_inferred")  # of the properties of one quantity


def resize(store: Store, corrections: Sequence[Correction]) -> list[Change]:
    """Make the stored magnitudes the build's with these corrections, and return those that have changed."""
    old = {node["id"]: node for node in stored_nodes(store.revision, "Resized", ["magnitude"])}
    _set(store, old.values(), "was")
    new: dict[str, Row] = {}
    for quantity in SI:
        given = [each for each in corrections if (each.kind, each.relation) == ("magnitude", quantity)]
        if own := {each.heads[0]: each for each in given}:
            new |= {node["id"]: node for node in _resized(store, quantity, own)}
    _set(store, new.values(), "now")
    store.replace_nodes("Resized", old.keys() - new.keys(), [node for id, node in new.items() if node != old.get(id)])
    return list(_changes(old, new))


def _changes(old: dict[str, Row], new: dict[str, Row]) -> Iterator[Change]:
    for id, node in sorted((old | new).items()):
        before, *_ = json.loads(old[id]["now"] if id in old else node["was"])
        after, *_ = json.loads(node["now" if id in new else "was"])
        if before != after:
            noun, quantity, because = node["noun"], node["quantity"], node["because"] if id in new else UNDONE
            yield Change("resized", "magnitude", noun, quantity, "", before, after, because, node["direct"])


def _resized(store: Store, quantity: str, corrections: dict[str, Correction]) -> Iterator[Row]:
    """Yield the nodes of the corrected nouns, and of the estimated ones nearby, which move by part of the ratio."""
    senses, likeness = inventory("n").senses, store.likeness
    places = positions(pl.Series(list(corrections)), senses)
    near = {id for place in places[places >= 0] for id in senses.gather(likeness.near(place))}
    [found] = store.revision.rows(
        query("corrections/magnitudes"), nouns=[*near | set(corrections)], keys=_keys(quantity)
    )
    built = dict(sorted(found["rows"]))

    def node(noun: str, values: Sequence[object], cause: Correction) -> Row:
        named = {"id": f"{quantity} {noun}", "kind": "magnitude", "noun": noun, "quantity": quantity}
        texts = {"was": json.dumps(built[noun]), "now": json.dumps(values), "because": str(cause)}
        return named | texts | {"direct": noun in corrections}

    sized = {noun: values for noun, values in built.items() if all(type(v) is float and v > 0 for v in values[:3])}
    yield from (node(noun, [each.value] * 3 + [False], each) for noun, each in corrections.items() if noun in built)
    seeds = [noun for noun in sized if noun in corrections]
    others = [noun for noun, values in sized.items() if values[-1] is True and noun not in corrections]
    seed_rows, rows = (
        pl.DataFrame({"noun": positions(pl.Series(nouns, dtype=pl.String), senses)}).with_columns(value=0)
        for nouns in (seeds, others)
    )
    ratios = pl.Series([math.log((corrections[noun].value or 1) / sized[noun][0]) for noun in seeds], dtype=pl.Float64)
    moved = spread(likeness, seed_rows.with_columns(surprise=ratios, variance=MAGNITUDE_VARIANCE, cause=0), rows)
    for noun, (shift, cause) in zip(others, moved.iter_rows(), strict=True):
        if abs(shift) >= LEAST_SHIFT:
            values = [float(f"{value * math.exp(shift):.3g}") for value in sized[noun][:3]]
            yield node(noun, [*values, True], corrections[seeds[cause]])


def _set(store: Store, nodes: Collection[Row], when: str) -> None:
    rows = [
        {"noun": node["noun"], "properties": dict(zip(_keys(node["quantity"]), json.loads(node[when]), strict=True))}
        for node in nodes
    ]
    if rows:
        store.revision.rows(query("corrections/resize"), rows=rows)


def _keys(quantity: str) -> list[str]:
    return [f"{quantity}_{SI[quantity]}{ending}" for ending in _ENDINGS]
