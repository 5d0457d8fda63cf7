"""`kg fit`: new weights from a knowledge base's evidence and labelled rows."""

import json
import logging
from dataclasses import dataclass, replace
from pathlib import Path

import polars as pl

from cypher.graph import Graph, Row
from kg.common.output import new_file
from kg.common.progress import stage
from kg.evaluation.fitting import fit_senses, fit_signals, held_out_scores, labelled_signals
from kg.evaluation.labels import Labels
from kg.evaluation.metrics import by_source
from kg.properties.antonyms import contested
from kg.properties.assertions import KEY
from kg.properties.build import stages_of
from kg.properties.settings import WeightSets, read_weights

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Refit:
    weights: WeightSets
    held_out: pl.DataFrame  # the labelled pairs, each scored by weights that were fitted without its noun
    figures: list[Row]

    def write(self, output: Path, held_out: Path | None = None) -> None:
        """The other groups of weights in an existing `output` stay."""
        weights = read_weights(output if output.exists() else None) | self.weights
        with new_file(output) as new:
            new.write_text(json.dumps(weights, indent=1) + "\n", "utf-8")
        if held_out:
            rows = self.held_out.rename({"noun": "noun_synset", "adjective": "adjective_synset"})
            with new_file(held_out) as new:
                rows.write_csv(new, separator="\t")


def refit(graph: Graph, labels: Labels, phrases: pl.DataFrame | None, encoder: bool, ablate: bool = False) -> Refit:
    stages = stages_of(graph, method="mended", encoder=encoder)
    senses = stages.settings.weights["senses"]
    if phrases is not None:
        with stage("Fitting the sense model"):
            senses, answers = fit_senses(stages, phrases)
            log.info(
                "  %d held-out answers, %.3f right; first senses %.3f",
                len(answers),
                answers["label"].mean(),
                answers["first"].mean(),
            )
        settings = replace(stages.settings, weights=stages.settings.weights | {"senses": senses})
        stages = replace(stages, settings=settings)
    with stage("Fitting the signals"):
        table = labelled_signals(stages, labels)

    def verdicts(rows: pl.DataFrame) -> pl.DataFrame:
        scores = held_out_scores(rows).join(table.select(*KEY, "floor").unique(KEY), KEY)
        kept = scores.filter(pl.col("score") >= pl.col("floor")).drop("floor").sort(KEY)
        return contested(kept).with_columns(accepted=pl.col("score") >= stages.settings.min_score)

    tables = {"all": table}
    if ablate:
        groups = dict.fromkeys(name.split(":")[0] for name in table.columns if ":" in name)
        tables |= {f"no {group}": table.drop(f"^{group}: .*$") for group in groups} | {
            "no MAD": table.drop("neighbours: MAD")
        }
    scored = {name: verdicts(rows) for name, rows in tables.items()}
    figures = [{"signals": name, **row} for name, rows in scored.items() for row in by_source(labels.answered(rows))]
    return Refit({"senses": senses, stages.settings.vectors: fit_signals(table)}, scored["all"], figures)
