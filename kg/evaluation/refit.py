"""`kg fit`: the weights with which text adjusts the critic, and figures that are cross-validated by noun."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from cypher.graph import Graph, Row
from kg.common.learning import Chances, Trees, fit_regression, folds_of, held_out, regression
from kg.common.output import new_file
from kg.evaluation.labels import Labels
from kg.evaluation.metrics import by_source
from kg.properties.assertions import candidates
from kg.properties.critic import PAIR, Critic, machine_critic, shipped_labels
from kg.properties.critic.model import study
from kg.properties.critic.parameters import ROUNDS, SEED_FOLDS
from kg.properties.evidence import attestations, choose_senses
from kg.properties.settings import WeightSets, read_weights
from kg.properties.stored import stored_settings
from kg.properties.subgraphs import Subgraphs
from kg.properties.text import text_signals, with_critic
from loaders.support.matrices import positions
from loaders.support.progress import stage
from loaders.support.threads import repeatable
from loaders.wordnet.inventory import inventory

SHIPPED = "kg/labels"  # the `source` of the labels that come with kg


@dataclass(frozen=True)
class Refit:
    weights: WeightSets
    held_out: pl.DataFrame  # the labelled pairs, each scored without any label of its noun
    figures: list[Row]

    def write(self, output: Path, held_out: Path | None = None) -> None:
        with new_file(output) as new:
            new.write_text(json.dumps(read_weights() | self.weights, indent=1) + "\n", "utf-8")
        if held_out:
            with new_file(held_out) as new:
                self.held_out.write_csv(new, separator="\t")


def refit(graph: Graph, own: Labels | None, encoder: bool, ablate: bool = False) -> Refit:
    """Return the weights that suit the stored corpus, by the shipped labels and the user's `own`."""
    graphs, settings = Subgraphs(graph), stored_settings(graph, method="mended", encoder=encoder)
    settings.check()
    critic = machine_critic(graphs.noun_graph, encoder)
    lexicon, labels = critic.knowledge.graph.lexicon, _all_labels(critic, own)
    with stage("Reading the corpus's evidence"), repeatable():
        said = attestations(graphs.candidates, choose_senses(graphs, encoder))
        pairs = critic.judge(pl.concat([labels.select(PAIR), candidates(critic, said)]))
        text = pairs.select(PAIR).hstack(text_signals(pairs, said, lexicon, graphs.noun_graph))
        text = labels.select(PAIR).join(text, PAIR, maintain_order="left").drop(PAIR)

    nouns, truth = inventory("n").senses.gather(labels["noun"]), (labels["label"] == "T").to_numpy()
    folds = folds_of(nouns, SEED_FOLDS)
    with stage("Cross-validating the critic"), repeatable():
        _, seen = study(lexicon, labels.select(*PAIR, "label"), folds)
        signals = with_critic(text, _cross_validated(seen, truth, folds))
        weights = fit_regression(signals, truth)
        scores = {"all": regression(signals, weights)}
        if ablate:
            scores |= _ablations(seen, signals, lambda rest: _cross_validated(rest, truth, folds), truth)

    rows = labels.select("source", label=truth, property="adjective")
    figures = [
        {"signals": name, **row}
        for name, score in scores.items()
        for row in by_source(rows.with_columns(score=score, accepted=score >= settings.min_score))
    ]
    table = pl.DataFrame({"noun_synset": nouns, "adjective_synset": inventory("a").senses.gather(labels["adjective"])})
    return Refit({"text": weights}, table.with_columns(label=labels["label"], score=scores["all"].round(3)), figures)


def _all_labels(critic: Critic, own: Labels | None) -> pl.DataFrame:
    """Return `noun`, `adjective`, `label` and `source`. A user's row stands for the likeliest of its readings."""
    labels = shipped_labels().with_columns(source=pl.lit(SHIPPED))
    if own is None:
        return labels
    readings = own.readings.select(
        "row", **{end: positions(own.readings[end], inventory(end[0]).senses) for end in PAIR}
    )
    readings = readings.filter(pl.min_horizontal(PAIR) >= 0)
    best = readings.join(critic.judge(readings).select(*PAIR, "typical"), PAIR).sort("typical", *PAIR)
    best = best.unique("row", keep="last").join(own.rows.select("row", "label", "source"), "row").sort("row")
    label = pl.when("label").then(pl.lit("T")).otherwise(pl.lit("P"))
    return pl.concat([best.select(*PAIR, label=label, source="source"), labels]).unique(PAIR, keep="first").sort(PAIR)


def _cross_validated(
    seen: pl.DataFrame, truth: np.typing.NDArray[np.bool_], folds: np.typing.NDArray[np.int64]
) -> Chances:
    """Return each row's chance by trees that saw no row of its noun. Two folds are left out at once, to save time."""
    return held_out(
        folds // 2, lambda out: Trees.fit(seen.filter(~out), truth[~out], ROUNDS["typical"]).chances(seen.filter(out))
    )


def _ablations(
    seen: pl.DataFrame,
    signals: pl.DataFrame,
    judge: Callable[[pl.DataFrame], Chances],
    truth: np.typing.NDArray[np.bool_],
) -> dict[str, Chances]:
    """Return the scores without each group of the critic's signals, and without text."""
    groups = dict.fromkeys(name.partition(":")[0] for name in seen.columns)
    tables = {f"no {group}": with_critic(signals, judge(seen.drop(f"^{group}: .*$"))) for group in groups}
    tables["no text"] = signals.drop("^text: .*$")
    return {name: regression(table, fit_regression(table, truth)) for name, table in tables.items()}
