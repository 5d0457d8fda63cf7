"""How often each relation's assertions were right in a blind sample."""

from typing import NamedTuple

from kg.common.intervals import wilson
from kg.labels import shipped
from kg.properties.parameters import MIN_SCORE
from kg.query.snapshot import Snapshot


class Precision(NamedTuple):
    rows: int  # in the sample
    share: float  # of them that were typical
    low: float
    high: float


def measured(store: Snapshot) -> dict[str, Precision]:
    """Return the precision of each relation that kg/labels/precision.tsv speaks for.

    It speaks for none of the user's, nor for a build by the paper's method, with a lower threshold, or of format 1.
    """
    settings = store.parts["properties"].details.get("settings") if store.keeps_said else None
    if not settings or settings["method"] == "paper" or settings["min_score"] < MIN_SCORE:
        return {}
    built_in = {row["name"] for row in store.rows("relations") if not row["custom"]}
    return {
        relation: Precision(rows, typical / rows, *wilson(typical, rows))
        for relation, rows, typical in shipped("precision").select("relation", "rows", "typical").rows()
        if relation in built_in and rows
    }
