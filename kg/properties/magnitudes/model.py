"""From labels to a length and a mass for every physical noun, each with an interval."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import NDArray

from kg.common.learning import Trees, folds_of, held_out
from kg.common.quantities import SI
from kg.properties.magnitudes.parameters import (
    COVERAGE,
    ERROR_ROUNDS,
    LABEL_ERROR,
    LEAST_ERROR,
    PHYSICAL,
    ROUNDS,
)
from kg.properties.magnitudes.signals import TARGETS, Nouns, Values
from loaders.support.matrices import Indices, positions
from loaders.wordnet.inventory import inventory


@dataclass(frozen=True)
class Estimator:
    """The trees for one quantity."""

    quantity: str
    applies: Trees  # the chance that a noun has a typical value at all
    correction: Trees  # what to add to the first estimate of its logarithm
    error: Trees  # the logarithm of the error to expect
    stretch: float  # the factor on that error at which COVERAGE of held-out labels fall within it

    @classmethod
    def fit(cls, quantity: str, signals: pl.DataFrame, known: Values, folds: NDArray[np.int64]) -> Self:
        """`signals` and `known` have a row for each label. No row's signals may have seen its own fold."""
        values, has = (known[:, TARGETS.index(target)] for target in (quantity, f"has {quantity}"))
        applies = Trees.fit(signals, has, ROUNDS)
        signals, values, folds = signals.filter(has == 1), values[has == 1], folds[has == 1]
        missed = values - signals[f"first: {quantity}"].to_numpy()

        def cross_validated(truth: Values, rounds: int) -> Values:
            def predict(fold: NDArray[np.bool_]) -> Values:
                return Trees.fit(signals.filter(~fold), truth[~fold], rounds, "l1").predict(signals.filter(fold))

            return held_out(folds, predict)

        errors = np.abs(missed - cross_validated(missed, ROUNDS))
        log_errors = np.log(errors + LEAST_ERROR)
        stretch = np.quantile(errors / np.exp(cross_validated(log_errors, ERROR_ROUNDS)), COVERAGE)
        correction, error = Trees.fit(signals, missed, ROUNDS, "l1"), Trees.fit(signals, log_errors, ERROR_ROUNDS, "l1")
        return cls(quantity, applies, correction, error, float(stretch))

    def estimate(self, signals: pl.DataFrame) -> pl.DataFrame:
        """Return for each row the `logarithm`, the `margin` on either side of it, and whether it `applies`."""
        return pl.DataFrame(
            {
                "logarithm": signals[f"first: {self.quantity}"].to_numpy() + self.correction.predict(signals),
                "margin": self.stretch * np.exp(self.error.predict(signals)),
                "applies": self.applies.chances(signals) > 0.5,
            }
        )


def as_known(labels: pl.DataFrame) -> Values:
    """Return nouns x TARGETS from rows of kg/labels/magnitudes.tsv. Senses that WordNet lacks are left out."""
    senses, columns = inventory("n").senses, [pl.col(f"{quantity}_{unit}") for quantity, unit in SI.items()]
    values = labels.select(
        *(column.log10() for column in columns), *(column.is_not_null().name.prefix("has ") for column in columns)
    )
    places = positions(labels["noun_synset"], senses)
    known = np.full((len(senses), len(TARGETS)), np.nan)
    known[places[places >= 0]] = values.cast(pl.Float64).to_numpy()[places >= 0]
    return known


def estimates(nouns: Nouns, known: Values, rows: Indices) -> dict[str, pl.DataFrame]:
    """Return for each quantity what `Estimator.estimate` does, for the unlabelled nouns in `rows`."""
    labelled = np.flatnonzero(~np.isnan(known).all(axis=1))
    folds = folds_of(inventory("n").senses.gather(labelled))
    order = folds.argsort(kind="stable")
    labelled, folds = labelled[order], folds[order]
    by_fold = (labelled[folds == fold] for fold in np.unique(folds))
    training = pl.concat(nouns.signals(hidden(known, fold), fold) for fold in by_fold)
    signals = nouns.signals(known, rows)
    return {quantity: Estimator.fit(quantity, training, known[labelled], folds).estimate(signals) for quantity in SI}


def hidden(known: Values, rows: Indices) -> Values:
    """Return a copy of `known` without the labels of these nouns."""
    rest = known.copy()
    rest[rows] = np.nan
    return rest


def physical(nouns: Nouns, known: Values) -> NDArray[np.bool_]:
    """Return which nouns may have a size: those in WordNet's files of things, and the kinds of a labelled thing."""
    sized = np.nan_to_num(known[:, TARGETS.index("has length")])
    in_file = inventory("n").synsets["lexname"].is_in(PHYSICAL).to_numpy()
    return np.asarray(in_file | (nouns.relatives["hypernyms"] @ sized > 0))


def magnitudes(nouns: Nouns, known: Values) -> pl.DataFrame:
    """Return a row for each noun and quantity that has a typical value: its label, else its estimate.

    The columns are `noun` (a synset), `quantity`, `value`, `low` and `high` (in metres or kilograms) and `labelled`.
    """
    senses = inventory("n").senses
    rows = np.flatnonzero(physical(nouns, known) & np.isnan(known).all(axis=1))
    estimated = estimates(nouns, known, rows)
    has_length, parts = estimated["length"]["applies"], []
    for quantity, table in estimated.items():
        values = known[:, TARGETS.index(quantity)]
        given = pl.DataFrame({"noun": senses, "logarithm": values}).filter(~np.isnan(values))
        given = given.with_columns(margin=LABEL_ERROR[quantity], labelled=True)
        table = table.with_columns(noun=senses.gather(rows), labelled=False).filter(table["applies"] & has_length)
        parts.append(pl.concat([given, table.select(given.columns)]).with_columns(quantity=pl.lit(quantity)))
    logarithm, margin = pl.col("logarithm"), pl.col("margin")
    bounds = {"value": logarithm, "low": logarithm - margin, "high": logarithm + margin}
    rounded = {name: (10**exponent).round_sig_figs(3) for name, exponent in bounds.items()}
    return pl.concat(parts).select("noun", "quantity", "labelled", **rounded).sort("quantity", "noun")
