"""Fitting the weights of the signals to the labelled phrases."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.optimize import minimize

from cypher.graph import Row
from kg.common.learning import Weights, folds_of, held_out
from kg.properties.senses.model import VECTORS, WEIGHTS, trust_in_tags
from kg.properties.senses.readings import Readings
from kg.properties.senses.signals import Signals, labelled_phrases
from kg.properties.senses.spaces import NAMES, PARTNER, spaces
from kg.properties.senses.usage import GENERAL, Usage, sources
from loaders.support.matrices import Floats, cells, positions
from loaders.support.threads import repeatable
from loaders.wordnet.inventory import inventory

PHRASE_FOLDS = 5
PHRASE = ["adjective", "noun"]


def refit(pairs: pl.DataFrame, output: Path = WEIGHTS) -> list[Row]:
    """Write the weights of `fit_senses`, with and without the encoder, and return a row of figures for each."""
    with repeatable():
        fits = {name: fit_senses(pairs, encoder) for encoder, name in VECTORS.items()}
    output.write_text(json.dumps({name: weights for name, (weights, _) in fits.items()}, indent=1) + "\n", "utf-8")
    return [{"vectors": name, **figures} for name, (_, figures) in fits.items()]


def fit_senses(pairs: pl.DataFrame, encoder: bool) -> tuple[Weights, dict[str, float]]:
    """Return the weights, and the shares of held-out phrases that they and first senses get right in both senses.

    `pairs` are the starter corpus's, as `Usage.pairs`; a phrase's own source gives the topic. Its signals come from
    the labels in the other folds. A trade's phrases count a second time with none of that trade's labels, as the
    phrases of a new trade will.
    """
    labels, tables = labelled_phrases(), []
    folds = folds_of(labels["adjective"] + " " + labels["noun"], PHRASE_FOLDS)
    for source, usage in sources().items():
        own, starter = (labels["source"] == source).to_numpy(), replace(usage, pairs=pairs)
        parts = [own & (folds == fold) for fold in range(PHRASE_FOLDS)] + [own] * (source != GENERAL)
        for part, hidden in enumerate(parts):
            table = _signals(labels.filter(hidden), labels.filter(~hidden), starter, encoder)
            tables.append(table.with_columns(part=part))
    table = pl.concat(tables).with_columns(phrase=pl.struct(*PHRASE, "part").rle_id())
    signals, right = table.select("^.*: .*$"), table["right"].to_numpy()
    readings = Readings(table["phrase"].cast(pl.Int64).to_numpy(), {})

    def predict(hidden: NDArray[np.bool_]) -> Floats:
        weights = _likeliest(readings, signals, right & ~hidden)
        return np.asarray(signals.filter(hidden).to_numpy() @ list(weights.values()))

    table = table.with_columns(fit=pl.col("trust") + held_out(folds_of(table["noun"]), predict))
    chosen = {"model": pl.col("fit").arg_max(), "first senses": pl.lit(0)}
    hits = (
        table.filter(pl.col("part") < PHRASE_FOLDS)
        .group_by("phrase")
        .agg(pl.col("right").get(row).alias(name) for name, row in chosen.items())
    )
    return _likeliest(readings, signals, right), hits.select(pl.col(*chosen).mean().round(3)).row(0, named=True)


def _signals(own: pl.DataFrame, others: pl.DataFrame, usage: Usage, encoder: bool) -> pl.DataFrame:
    """Return a row for each reading of the `own` phrases: its words, whether it is `right`, and its signals."""
    phrases = own.select(PHRASE).unique(maintain_order=True)
    for pos, name in NAMES.items():
        phrases = phrases.filter(pl.col(name).is_in(inventory(pos).words.implode()))
    words = {pos: positions(phrases[name], inventory(pos).words) for pos, name in NAMES.items()}
    readings = Readings.of(words["n"], words["a"])
    columns: dict[str, Floats] = {}
    for pos, name in NAMES.items():
        links, rows = np.unique(readings.links[pos], return_inverse=True)
        signals, other = Signals(pos, links, encoder, usage, others), PARTNER[pos]
        partners = spaces(encoder)[other].senses[readings.senses(other)]
        found = {signal: np.asarray(values, np.float32)[rows] for signal, values in signals.traits()}
        found |= {signal: np.vecdot(profile[rows], partners) for signal, profile in signals.profiles()}
        found |= {signal: cells(known, rows, words[other][readings.pair]) for signal, known in signals.collocations()}
        columns |= {f"{name}: {signal}": values for signal, values in found.items()}
    synsets = {f"{name}_synset": inventory(pos).senses.gather(readings.senses(pos)) for pos, name in NAMES.items()}
    trust = trust_in_tags(readings, usage.generality(encoder))
    table = phrases[readings.pair].with_columns(**synsets, **columns, trust=trust)
    marked = own.select(*PHRASE, *synsets, right=True)
    return table.join(marked, [*PHRASE, *synsets], "left", maintain_order="left").fill_null(False)


def _likeliest(readings: Readings, signals: pl.DataFrame, right: NDArray[np.bool_]) -> Weights:
    """Return the weights that make the right readings likeliest, among the phrases that have one."""
    values: NDArray[Any] = signals.to_numpy().astype(np.float64)
    values -= values[readings.pair.searchsorted(readings.pair)]  # Only differences within a phrase count.
    scale = values.std(axis=0) + 1e-6
    values /= scale
    taught = np.bincount(readings.pair, right) > 0

    def loss(weights: NDArray[Any]) -> tuple[float, NDArray[Any]]:
        shares = readings.shares(values @ weights)
        hit = np.bincount(readings.pair, shares * right) + 1e-12
        gradient = ((shares - shares * right / hit[readings.pair]) * taught[readings.pair]) @ values
        return weights @ weights / 2 - np.log(hit[taught]).sum(), gradient + weights

    weights = minimize(loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", tol=1e-7).x / scale
    return dict(zip(signals.columns, weights.round(3).tolist(), strict=True))
