"""Which row to ask the user about next: the one whose answer is likeliest to expose other errors."""

import numpy as np
import polars as pl
from scipy import sparse

from kg.corrections.spreading import Likeness, answered, of_value, shifted, spread
from loaders.support.matrices import Matrix


class Questions:
    """`rows` are accepted assertions, with a `noun` (a place in the inventory), a `value` and a `score`.

    A row is worth its own chance of being wrong, times the doubtful rows that its answer would reach. Both count for
    less where answers have been given already. So a no draws the next questions to its neighbours, and a yes ends them.
    """

    def __init__(self, likeness: Likeness, rows: pl.DataFrame, least: float) -> None:
        self._likeness, self._rows, self._least = likeness, rows.with_row_index(), least
        self._chances = rows["score"].to_numpy().copy()
        self._open, self._heard = np.ones(len(rows), np.bool_), np.zeros(len(rows))
        self._answers: dict[int, bool] = {}
        # Each value gets its own copy of the features, so that only rows with one value are alike.
        shared = np.sqrt(of_value(rows.select(pl.len().over("value")).to_series()))[:, None]
        found = sparse.hstack([likeness.features[rows["noun"].to_numpy()], Matrix(shared)], format="coo")
        value = rows["value"].rank("dense").cast(pl.Int64).gather(found.row)
        copy = (value * found.shape[1] + found.col).rank("dense").to_numpy()
        self._features = Matrix((found.data, (found.row, copy)), (len(rows), copy.max(initial=0) + 1))

    def next(self) -> int | None:
        """Return the place of the next row to ask about, if any is left. It will not come again."""
        if not self._open.any():
            return None
        unsure = (1 - self._chances) / (1 + self._heard)
        doubtful = (unsure * (self._open & (self._chances >= self._least))).astype(np.float32)
        reached = self._features @ (doubtful @ self._features) - doubtful
        row = int(np.where(self._open, unsure * (reached + unsure * 1e-3), -1).argmax())
        self._open[row] = False
        return row

    def answer(self, row: int, label: bool) -> None:
        """Take an answer into account."""
        self._answers[row] = label
        self._heard += self._features @ self._features[[row]].toarray().ravel()
        alike = self._rows.filter(value=self._rows["value"][row])
        known = alike.filter(pl.col("index").is_in(list(self._answers))).with_columns(cause="index")
        labels = pl.Series([self._answers[index] for index in known["index"]])
        moved = spread(self._likeness, answered(known, known["score"], labels), alike.drop("index"))
        self._chances[alike["index"]] = shifted(alike["score"], moved["shift"].clip(upper_bound=0))
