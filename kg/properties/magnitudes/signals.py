"""What the labels of other nouns, and a noun's own gloss, suggest about its magnitudes.

`known` is always nouns x TARGETS: the logarithms of the labelled length and mass, and 1 or 0 for whether the noun has
each. It is NaN where there is no label.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from kg.common.quantities import SI
from kg.mad import mad
from kg.properties.critic.parameters import ANCESTOR_DECAY
from kg.properties.magnitudes import glosses
from kg.properties.magnitudes.parameters import (
    AXES,
    COMPARATIVE_STEP,
    NEAREST,
    NEAREST_SHARPNESS,
    SHARPNESS,
    SPREADING,
)
from loaders.meaning.vectors import Vectors
from loaders.support.matrices import Indices, Matrix, closest, positions, symmetric
from loaders.wordnet.inventory import inventory

Values = NDArray[np.float64]
Named = Iterator[tuple[str, ArrayLike]]

TARGETS = [*SI, *(f"has {quantity}" for quantity in SI)]
BLOCK = 2000  # edges whose ends' vectors are held at once


@dataclass(frozen=True)
class Nouns:
    """All that is known of the nouns before any label. Matrices are nouns x nouns."""

    vectors: Vectors  # nouns x dimensions: unit vectors whose product is the similarity of two nouns
    graph: Matrix  # the noun graph, with the edges between unlike nouns weakened
    relatives: dict[str, Matrix]  # from each noun to its hypernyms, its ancestors, and so on
    compared: Matrix  # from each noun to the senses of the word that its gloss compares it with
    direction: Values  # nouns: 1 if its gloss calls it larger than that, -1 if smaller, else 0
    stated: Values  # nouns x quantities: the logarithms of the measures in its gloss, or NaN
    own: pl.DataFrame  # the signals that need no label

    @classmethod
    def of(cls, noun_graph: Matrix, vectors: Vectors) -> Self:
        nouns = inventory("n")
        gloss, up = nouns.synsets["gloss"], nouns.pointers("HYPERNYM")
        heads = nouns.synsets["lemmas"].list.first().str.to_lowercase().str.extract(r"(\w+)$")
        compared, direction = _comparisons(gloss)
        relatives = {
            "hypernyms": up,
            "ancestors": nouns.ancestors(ANCESTOR_DECAY).power(SHARPNESS),
            "hyponyms": Matrix(up.T),
            "head word": _by_similarity(_senses_of(heads), vectors),
            "wholes": nouns.pointers("PART_OF"),
            "members": symmetric(nouns.pointers("MEMBER_OF")),
        }
        own = glosses.size_words(gloss).with_columns(
            nouns.synsets["lexname"].rank("dense").cast(pl.UInt8).alias("noun: file"),
            pl.Series("noun: hyponyms", up.sum(axis=0)),
            pl.Series("noun: descendants", nouns.ancestors(1.0).sum(axis=0)),
            *(pl.Series(f"noun: axis {axis}", vectors[:, axis]) for axis in range(AXES)),
        )
        stated = glosses.stated_logarithms(gloss).to_numpy()
        graph, compared = _by_similarity(noun_graph, vectors), _by_similarity(compared, vectors)
        return cls(vectors, graph, relatives, compared, direction, stated, own)

    def signals(self, known: Values, rows: Indices) -> pl.DataFrame:
        """Return the signals of the nouns in `rows`. The column `first: <quantity>` is a first estimate."""
        from_glosses = self._from_glosses(known)
        columns = dict(self._spread(known, from_glosses, rows)) | dict(self._nearest(known, rows))
        for name, relatives in self.relatives.items():
            columns |= _by_target(name, weighted_mean(relatives[rows], known))
        children = self.relatives["hyponyms"]
        sums, counts = (self.relatives["hypernyms"][rows] @ (children @ each) for each in _sums_and_counts(known))
        columns |= _by_target("siblings", _ratio(sums, counts)) | _by_target("gloss", from_glosses[rows])
        signals = pl.DataFrame(columns).fill_nan(None)
        for quantity, usual in zip(SI, np.nanmedian(known, axis=0), strict=False):
            first = pl.coalesce(f"{quantity}: median", f"{quantity}: MAD", usual)
            signals = signals.with_columns(first.alias(f"first: {quantity}"))
        # Trees cannot subtract, so each estimate of a quantity is given as its distance from the first estimate.
        offsets = (
            pl.col(name) - pl.col(f"first: {quantity}")
            for name in signals.columns
            if (quantity := name.partition(": ")[0]) in SI
        )
        return signals.with_columns(offsets).hstack(self.own[rows])

    def _from_glosses(self, known: Values) -> Values:
        """Return nouns x quantities: a gloss's measure, else the label of what it is compared with, moved a step."""
        steps = np.outer(self.direction, list(COMPARATIVE_STEP.values()))
        by_comparison = weighted_mean(self.compared, known[:, : len(SI)]) + steps
        return np.where(np.isnan(self.stated), by_comparison, self.stated)

    def _spread(self, known: Values, from_glosses: Values, rows: Indices) -> Named:
        """Yield each target's mean as MAD spreads it over the noun graph, from the labels and from the glosses.

        MAD is linear in its seeds. So a seed carries a value as two labels, its value and 1, and the ratio of the
        two scores at any node is a weighted mean of the seeds' values.
        """
        values = known.copy()
        unlabelled = np.isnan(known).all(axis=1)
        values[unlabelled, : len(SI)] = from_glosses[unlabelled]
        least = np.nanmin(values, axis=0)  # Seeds cannot be negative.
        scores = mad(self.graph, np.hstack(_sums_and_counts(values - least)), SPREADING).scores[rows]
        sums, counts = np.hsplit(scores.astype(np.float64), 2)
        yield from _by_target("MAD", _ratio(sums, counts) + least).items()
        yield "reach: MAD", counts[:, -1]

    def _nearest(self, known: Values, rows: Indices) -> Named:
        """Yield what the labels of the most similar nouns say. Their quartiles resist a stray one, as no mean does."""
        labelled = np.flatnonzero(~np.isnan(known).all(axis=1))
        neighbours, similarity = closest(self.vectors, rows, labelled, min(NEAREST, len(labelled)))
        yield "reach: nearest", similarity.max(axis=1)
        for target, labels in zip(TARGETS, known.T, strict=True):
            values, given = _sums_and_counts(labels[neighbours])
            weights = similarity**NEAREST_SHARPNESS * given
            yield f"{target}: nearest", _ratio(np.vecdot(weights, values), weights.sum(axis=1))
            if target in SI:
                lower, median, upper = _quartiles(values, weights)
                yield from {f"{target}: lower": lower, f"{target}: median": median, f"{target}: upper": upper}.items()
                yield f"scatter: {target}", upper - lower


def weighted_mean(weights: Matrix, values: Values) -> Values:
    """Return `weights` (rows x nouns) times `values` (nouns x columns), as a mean of the values that are not NaN."""
    sums, counts = _sums_and_counts(values)
    return _ratio(weights @ sums, weights @ counts)


def _quartiles(values: Values, weights: Values) -> list[Values]:
    """Return the three weighted quartiles of each row, which are NaN where its weights are all 0."""
    order = values.argsort(axis=1, kind="stable")
    ascending, running = np.take_along_axis(values, order, 1), np.take_along_axis(weights, order, 1).cumsum(axis=1)
    places = ((running >= share * running[:, -1:]).argmax(axis=1) for share in (0.25, 0.5, 0.75))
    return [np.where(running[:, -1] > 0, ascending[np.arange(len(values)), place], np.nan) for place in places]


def _sums_and_counts(values: Values) -> tuple[Values, Values]:
    return np.nan_to_num(values), (~np.isnan(values)).astype(np.float64)


def _ratio(sums: Values, counts: Values) -> Values:
    return np.asarray(sums / np.where(counts > 0, counts, np.nan))


def _by_target(name: str, values: Values) -> dict[str, ArrayLike]:
    return {f"{target}: {name}": column for target, column in zip(TARGETS, values.T, strict=False)}


def _by_similarity(links: Matrix, vectors: Vectors) -> Matrix:
    """Return the links, each weakened by how unlike its two nouns are."""
    stored = links.tocoo()
    ends = (np.array_split(end, stored.nnz // BLOCK + 1) for end in stored.coords)
    similarity = np.concatenate([np.vecdot(vectors[one], vectors[other]) for one, other in zip(*ends, strict=True)])
    return Matrix((stored.data * similarity.clip(0) ** SHARPNESS, stored.coords), links.shape)


def _senses_of(words: pl.Series) -> Matrix:
    """Return words x nouns: how likely each sense of each word is. A word that WordNet lacks has none."""
    nouns = inventory("n")
    places = positions(words, nouns.words)
    return Matrix(nouns.prior[places.clip(0)].multiply(places[:, None] >= 0))


def _comparisons(texts: pl.Series) -> tuple[Matrix, Values]:
    """Return the senses of the noun in each gloss's first comparative, and that comparative's direction."""
    known = set(inventory("n").words)
    words: list[str | None] = [None] * len(texts)
    directions = np.zeros(len(texts))
    for place, gloss in enumerate(texts):
        for direction, following in glosses.comparatives(gloss):
            phrases = [" ".join(following[:length]) for length in range(len(following), 0, -1)]
            spellings = (each for phrase in phrases for each in (phrase, phrase.removesuffix("s")))
            words[place], directions[place] = next((each for each in spellings if each in known), None), direction
            break
    return _senses_of(pl.Series(words, dtype=pl.String)), directions
