"""The chance of each reading, by a log-linear model of the signals of its two senses.

    fit(noun, adjective) = sum over both senses of: traits + profiles . the partner's vector + collocations

All but the collocations fold into one vector for each link, so an adjective's readings are one matrix product.
"""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
import polars as pl

from kg.common.learning import Weights
from kg.properties.senses.parameters import LEAST_SHARE, TRUST_IN_TAGS
from kg.properties.senses.readings import Readings, links_of
from kg.properties.senses.signals import Signals, labelled_phrases
from kg.properties.senses.spaces import NAMES, PARTNER, spaces
from kg.properties.senses.usage import Usage
from loaders.meaning.vectors import Vectors
from loaders.support.matrices import Floats, Indices, Matrix, cells, positions
from loaders.wordnet.inventory import THINGS, inventory

WEIGHTS = Path(__file__).with_name("weights.json")
VECTORS = {True: "encoder", False: "latent"}  # the name of the weights, with and without the encoder
BATCH = 20_000  # pairs whose readings are held at once
_READING = {"candidate": pl.UInt32, "noun": pl.Int64, "adjective": pl.Int64, "share": pl.Float32, "suits": pl.Float32}


def disambiguate(pairs: pl.DataFrame, usage: Usage, encoder: bool) -> pl.DataFrame:
    """Return the `share` of each `candidate` that goes to a `noun` and an `adjective` sense, sorted by candidate.

    `pairs` has the words `noun` and `adjective`, and a candidate is a row of it. Senses are places in the inventories.
    A pair with a word that WordNet lacks has no readings, and the readings below LEAST_SHARE are left out.
    `suits` is how well the two senses go together, in log-odds, however common each of them is.
    """
    words = pl.DataFrame({pos: positions(pairs[name], inventory(pos).words) for pos, name in NAMES.items()})
    words = words.with_row_index("candidate").filter(pl.all_horizontal(pl.col("n", "a") >= 0)).sort("a", "n")
    if words.is_empty():
        return pl.DataFrame(schema=_READING)
    weights, phrases = json.loads(WEIGHTS.read_text("utf-8"))[VECTORS[encoder]], labelled_phrases()
    links = {pos: links_of(pos, words[pos].unique().to_numpy())[1] for pos in NAMES}
    sides = {pos: _Side.of(Signals(pos, links[pos], encoder, usage, phrases), weights) for pos in NAMES}
    generality, found = usage.generality(encoder), []
    for batch in words.iter_slices(BATCH):
        readings = Readings.of(batch["n"].to_numpy(), batch["a"].to_numpy())
        suits = _suitability(batch, readings, sides)
        traits = sum(side.traits[side.rows[readings.links[pos]]] for pos, side in sides.items())
        shares = readings.shares(suits + traits + trust_in_tags(readings, generality))
        columns = batch["candidate"].gather(readings.pair), readings.senses("n"), readings.senses("a"), shares, suits
        found.append(
            pl.DataFrame(dict(zip(_READING, columns, strict=True)), _READING).filter(pl.col("share") >= LEAST_SHARE)
        )
    return pl.concat(found).sort("candidate", maintain_order=True)


def trust_in_tags(readings: Readings, generality: float) -> Floats:
    """Return what WordNet's tag counts add to the fit of each reading, beyond their fitted weight.

    The labelled phrases come from one model, and the tags from people, who choose first senses more often. The two
    part over fine, abstract senses. So the tags count as far as the noun is no thing, and the corpus is general.
    """
    priors = sum(inventory(pos).links["prior"].log().to_numpy()[links] for pos, links in readings.links.items())
    abstract = 1 - _concreteness()[inventory("n").links["word"].to_numpy()[readings.links["n"]]]
    return np.asarray(TRUST_IN_TAGS * generality * abstract * priors, np.float32)


@cache
def _concreteness() -> Floats:
    """Return for each noun the prior chance that it names a thing: an artifact, a food, a plant and the like."""
    nouns = inventory("n")
    return np.asarray(nouns.prior @ nouns.synsets["lexname"].is_in(THINGS).to_numpy())


@dataclass(frozen=True)
class _Side:
    """The weighted sums of the signals of some links."""

    rows: Indices  # for each link of the inventory, its row below
    traits: Floats
    vectors: Vectors  # the product of a noun's and an adjective's is the fit of both their profiles
    collocations: Matrix

    @classmethod
    def of(cls, signals: Signals, weights: Weights) -> Self:
        def weight(name: str) -> np.float32:
            return np.float32(weights[f"{NAMES[signals.pos]}: {name}"])

        space = spaces(signals.encoder)[signals.pos]
        rows = np.zeros(len(space.side.links), np.int64)
        rows[signals.links] = np.arange(len(signals.links))
        parts = {
            signals.pos: space.senses[space.side.links["sense"].to_numpy()[signals.links]],
            PARTNER[signals.pos]: sum(weight(name) * profile for name, profile in signals.profiles()),
        }
        return cls(
            rows,
            np.sum([weight(name) * np.asarray(values, np.float32) for name, values in signals.traits()], axis=0),
            np.hstack([parts[pos] for pos in NAMES]),
            Matrix(sum(weight(name) * partners for name, partners in signals.collocations())),
        )


def _suitability(words: pl.DataFrame, readings: Readings, sides: dict[str, _Side]) -> Floats:
    """Return the fit without the traits, for each reading of these `words`, which are sorted by adjective."""
    products = []
    for (adjective,), nouns in words.group_by("a", maintain_order=True):
        left, right = (
            sides[pos].vectors[sides[pos].rows[links_of(pos, some)[1]]]
            for pos, some in (("n", nouns["n"].to_numpy()), ("a", np.array([adjective])))
        )
        products.append((left @ right.T).ravel())
    fit = np.concatenate(products)
    for pos, side in sides.items():
        rows = side.rows[readings.links[pos]]
        fit += cells(side.collocations, rows, words[PARTNER[pos]].to_numpy()[readings.pair])
    return fit
