"""Cross-validated precision and recall, as figures and as a picture (2011 paper, Table 2 and Figure 2)."""

from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import polars as pl
from sklearn.metrics import precision_recall_curve

from kg.common.output import new_file
from kg.facts.parameters import REPORTED_RECALL, TINY

RECALLS = np.arange(1, 51) / 50  # At which a curve is given.
REPORT = pl.Schema(  # What the report says of a relation, after its name and its number of seeds.
    [
        *((name, pl.Int64()) for name in ("found", "patterns")),
        *((name, pl.Float64()) for name in ("precision", "recall", "precision_at_60", "modularity")),
        ("curve", pl.List(pl.Float64)),
        ("note", pl.String()),
    ]
)


def figures(tested: pl.DataFrame) -> dict[str, Any]:
    """Return the report's cells for cross-validation's `kind` and `score`.

    The negatives together weigh as much as the seeds, as in the paper's balanced sets, so chance is 0.5.
    """
    seed, score = (tested["kind"] == "seed").to_numpy(), tested["score"].to_numpy()
    if seed.all() or not seed.any():
        return {"note": "not cross-validated: no negative seeds in the corpus"}
    weight = np.where(seed, 1 / seed.sum(), 1 / (~seed).sum())
    precision, recall, _ = precision_recall_curve(seed, score, sample_weight=weight)
    curve = [float(precision[recall >= level - TINY][-1]) for level in RECALLS]
    return {
        "precision": float(weight[seed & (score > 0)].sum() / max(weight[score > 0].sum(), TINY)),
        "recall": float((score[seed] > 0).mean()),
        "precision_at_60": curve[RECALLS.searchsorted(REPORTED_RECALL)],
        "curve": curve,
    }


def with_counts(report: pl.DataFrame, facts: pl.DataFrame) -> pl.DataFrame:
    """Return the report with each relation's new facts that are `accepted`, and how many of those are `inferred`.

    `doubted` counts the seeds that are accepted in no sense.
    """
    origin = pl.col("origin")
    new = pl.col("accepted") & ~origin.is_in(["seed", "labelled"])
    seed = pl.struct("head", "tail").filter(origin == "seed")
    upheld = pl.struct("head", "tail").filter(origin == "seed", pl.col("accepted"))
    counts = facts.group_by("relation").agg(
        accepted=new.sum(), inferred=(new & (origin == "inferred")).sum(), doubted=seed.n_unique() - upheld.n_unique()
    )
    report = report.join(counts, "relation", "left", maintain_order="left")
    return report.with_columns(pl.col("accepted", "inferred", "doubted").fill_null(0))


def draw(report: pl.DataFrame, path: Path) -> None:
    """Write an SVG picture with a panel for each relation that has a curve."""
    template = jinja2.Template(Path(__file__).with_name("curves.svg").read_text("utf-8"), autoescape=True)
    curves = report.select("relation", "curve").drop_nulls().to_dicts()
    with new_file(path) as new:
        new.write_text(template.render(curves=curves, recalls=RECALLS.tolist()), "utf-8")
