"""The one way in which kg learns from labels: folds, boosted trees, and a logistic regression that calibrates.

Signals are a frame with a row for each case and a numeric column for each signal, named `group: name`. Null means
unknown, and a column of unsigned 8-bit integers holds categories.
"""

import zlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import lightgbm
import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray
from scipy import special
from sklearn.linear_model import LogisticRegression

from loaders.support.progress import progress
from loaders.support.threads import CORES

Chances = NDArray[np.float64]
Weights = Mapping[str, float]  # of each signal, and the `bias`

FOLDS = 5
# LightGBM's settings, chosen by cross-validation on the labelled assertions. The last three make a fit repeatable.
BOOSTING = {"objective": "binary", "num_leaves": 48, "learning_rate": 0.08, "min_data_in_leaf": 30, "lambda_l2": 20}
BOOSTING |= {"feature_fraction": 0.4, "max_bin": 63, "cat_smooth": 30}
BOOSTING |= {"deterministic": True, "force_col_wise": True, "verbose": -1}
ROUNDS = 250


def folds_of(keys: Iterable[str], folds: int = FOLDS) -> NDArray[np.int64]:
    """Return a fold for each key. Equal keys share one, on any machine: pass nouns to cross-validate by noun."""
    return np.array([zlib.crc32(key.encode()) % folds for key in keys], np.int64)


def held_out(folds: NDArray[np.int64], predict: Callable[[NDArray[np.bool_]], ArrayLike]) -> Chances:
    """Return a prediction for each row. `predict` gets one fold's mask, and learns from the other rows alone."""
    chances = np.zeros(len(folds))
    for fold in np.unique(folds):
        chances[folds == fold] = predict(folds == fold)
    return chances


def logit(chances: ArrayLike) -> Chances:
    """Return the log-odds of each chance, kept finite."""
    return np.asarray(special.logit(np.clip(chances, 1e-3, 1 - 1e-3)))


@dataclass(frozen=True)
class Trees:
    """Boosted trees, held as LightGBM's text so that they can be saved."""

    text: str

    @classmethod
    def fit(cls, signals: pl.DataFrame, truth: ArrayLike, rounds: int = ROUNDS, objective: str = "binary") -> Self:
        """Return trees that tell the rows whose `truth` holds from the others, or with `l1` estimate its median."""
        categories = [place for place, dtype in enumerate(signals.dtypes) if dtype == pl.UInt8]
        data = lightgbm.Dataset(_values(signals), np.asarray(truth), categorical_feature=categories)
        settings = BOOSTING | {"objective": objective, "num_threads": CORES}
        with progress("fitting trees", rounds) as advance:
            return cls(lightgbm.train(settings, data, rounds, callbacks=[lambda _: advance(1)]).model_to_string())

    def chances(self, signals: pl.DataFrame) -> Chances:
        """Return the chance that each row is true, by trees that were fitted to truths."""
        return self.predict(signals)

    def predict(self, signals: pl.DataFrame) -> NDArray[np.float64]:
        """Return the trees' estimate for each row. The columns are those of the fit, in its order."""
        if signals.is_empty():
            return np.zeros(0)
        return np.asarray(self._booster.predict(_values(signals), num_threads=CORES))

    @cached_property
    def _booster(self) -> lightgbm.Booster:
        return lightgbm.Booster(model_str=self.text)


def fit_regression(signals: pl.DataFrame, truth: ArrayLike) -> dict[str, float]:
    """Return the weights of a logistic regression. Fitted on held-out log-odds, it calibrates them."""
    model = LogisticRegression(max_iter=1000).fit(_values(signals).astype(np.float64), np.asarray(truth))
    weights = {"bias": model.intercept_[0], **dict(zip(signals.columns, model.coef_[0], strict=True))}
    return {name: round(float(weight), 3) for name, weight in weights.items()}


def regression(signals: pl.DataFrame, weights: Weights) -> Chances:
    """Return the chance that each row is true, by the weights of `fit_regression`."""
    terms = (column.cast(pl.Float64).to_numpy() * weights[column.name] for column in signals)
    return np.asarray(special.expit(sum(terms) + weights["bias"]))


def _values(signals: pl.DataFrame) -> NDArray[np.float32]:
    return signals.cast(pl.Float32).to_numpy(order="c")
