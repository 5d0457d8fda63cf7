"""How much each relation holds."""

from collections import Counter
from statistics import fmean

from cypher.graph import Row
from kg.query.records import RelationStats, Where
from kg.query.snapshot import Snapshot

BINS = 20


def stats(store: Snapshot, where: Where) -> list[RelationStats]:
    store.require("properties", "facts")
    filters = store.filters(where)
    counts = {row["relation"]: row for row in store.rows("assertion_counts", **filters)}
    nothing = {"scores": [], "inferred": 0, "seeds": 0, "subjects": 0}
    return [
        *(
            _summary("properties", counts.get(sizes["relation"], nothing) | sizes)
            for sizes in store.rows("member_counts", **filters)
        ),
        *(_summary("facts", row) for row in store.rows("fact_counts", **filters)),
    ]


def _summary(part: str, row: Row) -> RelationStats:
    scores = row["scores"]
    bins = Counter(min(int(score * BINS), BINS - 1) for score in scores)
    return RelationStats(
        relation=row["relation"],
        part=part,
        accepted=len(scores),
        inferred=row["inferred"],
        seeds=row["seeds"],
        subjects=row["subjects"],
        range=row.get("range"),
        domain=row.get("domain"),
        mean_score=fmean(scores) if scores else None,
        histogram=tuple(bins[nth] for nth in range(BINS)),
    )
