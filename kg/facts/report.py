"""Cross-validated precision and recall, as figures and as a picture."""

from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve

from kg.common.output import new_file

RECALLS = np.arange(1, 51) / 50
RECALL = 0.6  # the mean of the paper's Table 2


def figures(tested: pl.DataFrame) -> dict[str, Any]:
    """For cross-validation's `kind` and `score`. The negatives weigh as much as the seeds: chance is 0.5."""
    seed, score = (tested["kind"] == "seed").to_numpy(), tested["score"].to_numpy()
    if seed.all() or not seed.any():
        return {}
    weight = np.where(seed, 1 / seed.sum(), 1 / (~seed).sum())
    precision, recall, _ = precision_recall_curve(seed, score, sample_weight=weight)
    curve = [float(precision[recall >= level - 1e-9][-1]) for level in RECALLS]
    return {
        "precision": float(weight[seed & (score > 0)].sum() / max(weight[score > 0].sum(), 1e-9)),
        "recall": float((score[seed] > 0).mean()),
        "precision_at_60": curve[RECALLS.searchsorted(RECALL)],
        "curve": curve,
    }


def draw(report: pl.DataFrame, path: Path) -> None:
    """The paper's Figure 2, with a panel for each relation that has a curve."""
    curves = report.select("relation", "curve").drop_nulls().rows()
    columns = min(max(len(curves), 1), 5)
    rows = max(-(-len(curves) // columns), 1)
    figure = Figure((1 + 2.4 * columns, 1 + 1.9 * rows), layout="constrained")
    for place, (relation, curve) in enumerate(curves, 1):
        panel = figure.add_subplot(rows, columns, place, xlim=(0, 1), ylim=(0.4, 1.02))
        panel.plot(RECALLS, curve)
        panel.axhline(0.5, color="grey", linestyle=":")
        panel.set_title(relation, fontsize=10, parse_math=False)
    figure.supxlabel("Recall")
    figure.supylabel("Precision")
    with new_file(path) as new:
        figure.savefig(new, format="png")
