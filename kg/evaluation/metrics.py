"""Precision, recall and average precision, with Wilson intervals."""

from statistics import mean

import polars as pl
from sklearn.metrics import average_precision_score

from kg.common.intervals import wilson

Figures = dict[str, float | None]

LEAST_CASES = 5  # an adjective counts in `map` with this many true and this many false nouns


def figures(rows: pl.DataFrame) -> Figures:
    """For rows with `property`, `label`, `score` and `accepted`. A figure without cases is None.

    `ap` is the average precision of all rows. `map` is its mean over adjectives, so that it earns nothing to know
    which adjectives are commonly true.
    """
    accepted, found = rows.filter("accepted"), Figures()
    hits = int(accepted["label"].sum())
    for name, trials in (("precision", len(accepted)), ("recall", int(rows["label"].sum()))):
        values = (hits / trials, *wilson(hits, trials)) if trials else (None,) * 3
        found |= dict(zip((name, f"{name}_low", f"{name}_high"), values, strict=True))
    groups = rows.partition_by("property")
    mixed = [group for group in groups if LEAST_CASES <= group["label"].sum() <= len(group) - LEAST_CASES]
    found["ap"] = _average_precision(rows) if rows["label"].any() else None
    found["map"] = mean(map(_average_precision, mixed)) if mixed else None
    found["mean_score"] = mean(accepted["score"]) if len(accepted) else None
    return {name: None if value is None else round(value, 3) for name, value in found.items()}


def by_source(rows: pl.DataFrame) -> list[dict[str, object]]:
    """The figures of each `source`."""
    sources = rows.partition_by("source", maintain_order=True)
    return [{"source": part["source"][0], "rows": len(part), **figures(part)} for part in sources]


def _average_precision(rows: pl.DataFrame) -> float:
    return float(average_precision_score(rows["label"], rows["score"]))
