"""Which senses a noun and an adjective have when they occur together.

A log-linear model weighs WordNet's sense frequencies, the glosses, and selectional preferences (Resnik 1996):
how much more often than chance an adjective, or its relatives in one sense, describes a class of nouns.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from kg.safety import people
from loaders.support.matrices import Floats, Indices, Matrix, cells, mapped, matrix, unit
from loaders.wordnet.inventory import Inventory, inventory

Weights = Mapping[str, float]

CUTS = (300, 2500)  # the taxonomy is cut into classes of at least these fractions of its mass
# SemCor, which the weights are fitted on, is also where WordNet's tag counts come from, so a fit overrates them.
# For things, an adjective's rare senses keep this much prior, and what sets its senses apart counts this much more.
LEAST_PRIOR = 0.04
EMPHASIS = 2.3
STEP = 1 / 12  # of a stored preference


@cache
def noun_classes() -> list[Indices]:
    """Each noun sense's class at three grains, numbered across the grains. Stored preferences rely on this order."""
    nouns = inventory("n")
    grains = [nouns.synsets["lexname"].to_numpy(), *(_cut(nouns, parts) for parts in CUTS)]
    classes = [np.unique(grain, return_inverse=True)[1] for grain in grains]
    return [grain + sum(earlier.max() + 1 for earlier in classes[:place]) for place, grain in enumerate(classes)]


def _cut(nouns: Inventory, parts: int) -> Indices:
    """Each sense's nearest ancestor that gathers enough senses, the common ones weighing more, to be a class."""
    child, hypernym = nouns.pointers("HYPERNYM").tocoo().coords
    parent = np.full(len(nouns.senses), -1)
    parent[child[::-1]] = hypernym[::-1]
    generations = [np.flatnonzero(parent < 0)]
    while len(generations[-1]):
        generations.append(np.flatnonzero(np.isin(parent, generations[-1])))
    tagged = nouns.net.senses.filter(pos="n").group_by("synset").agg(pl.col("tagged").sqrt().sum())
    mass = 1 + 4 * nouns.senses.replace_strict(tagged["synset"], tagged["tagged"], default=0).to_numpy().round(3)
    least, head = mass.sum() / parts, np.arange(len(parent))
    for generation in reversed(generations[1:]):
        light = generation[mass[generation] < least]
        np.add.at(mass, parent[light], mass[light])
    for generation in generations[1:]:
        light = generation[mass[generation] < least]
        head[light] = head[parent[light]]
    return head


@dataclass(frozen=True)
class Readings:
    """Every pair of senses for some pairs of words, as parallel arrays in the order of the pairs."""

    pair: Indices
    noun_link: Indices  # rows of the inventories' `links`
    adjective_link: Indices
    noun: Indices  # senses
    adjective: Indices

    def shares(self, fit: Floats) -> Floats:
        """The softmax of `fit` within each pair."""
        if not len(fit):
            return fit
        starts = np.flatnonzero(np.diff(self.pair, prepend=-1))
        odds = np.exp(fit - np.maximum.reduceat(fit, starts)[self.pair])
        return np.asarray(odds / np.add.reduceat(odds, starts)[self.pair])


@dataclass(frozen=True)
class SenseModel:
    nouns: Inventory
    adjectives: Inventory
    gloss_mentions: pl.DataFrame

    def readings(self, nouns: Indices, adjectives: Indices) -> Readings:
        """For the pairs of these words."""
        starts = [side.prior.indptr.astype(np.int64) for side in (self.nouns, self.adjectives)]
        across = np.diff(starts[1])[adjectives]
        sizes = np.diff(starts[0])[nouns] * across
        pair = np.repeat(np.arange(len(sizes)), sizes)
        row, column = np.divmod(np.arange(len(pair)) - (sizes.cumsum() - sizes)[pair], across[pair])
        noun, adjective = starts[0][nouns][pair] + row, starts[1][adjectives][pair] + column
        return Readings(
            pair,
            noun,
            adjective,
            self.nouns.links["sense"].to_numpy()[noun],
            self.adjectives.links["sense"].to_numpy()[adjective],
        )

    def lexical_features(self, r: Readings) -> Iterator[tuple[str, Floats]]:
        """What WordNet says: how common each sense is, and whether its gloss has the other word."""
        sides = {
            "noun": (self.nouns, r.noun_link, r.noun),
            "adjective": (self.adjectives, r.adjective_link, r.adjective),
        }
        for (name, (side, link, sense)), (other, other_link, _) in zip(
            sides.items(), reversed(sides.values()), strict=True
        ):
            yield f"{name} prior", log_prior(side, link, r.noun)
            yield f"{name} number", np.log(side.links["number"].to_numpy().astype(np.float32))[link]
            partner = other.links["word"].to_numpy()[other_link]
            for place in ("example", "definition"):
                yield f"{name} {place}", cells(self._mentions[name, place], sense, partner)

    def preference_features(
        self, candidates: pl.DataFrame, in_range: Matrix, links: Indices
    ) -> Iterator[tuple[str, slice, Floats]]:
        """Tables of log lift, adjective `links` x a slice of the noun classes, from four kinds of evidence."""
        word, sense = (self.adjectives.links[column].to_numpy()[links] for column in ("word", "sense"))
        cells = candidates["a"].to_numpy(), candidates["n"].to_numpy()
        pairs = Matrix(
            (np.log1p(candidates["stated"].to_numpy()), cells),
            (len(self.adjectives.words), len(self.nouns.words)),
        )
        near = self.adjectives.neighbourhood
        cluster = near + 0.5 * near @ near
        kinds = Matrix(np.column_stack([in_range.toarray(), in_range.sum(axis=1) == 0]))
        for grain, classes in enumerate(noun_classes()):
            members = Matrix((np.ones(len(classes), np.float32), (np.arange(len(classes)), classes - classes.min())))
            word_classes, size = self.nouns.prior @ members, members.shape[1]
            said = pairs @ word_classes
            chance = unit(said.sum(axis=0)[None] + 1, "l1")
            damped = sparse.diags_array((said.sum(axis=1) + 1) ** -0.5) @ said
            by_sense = mapped(self.adjectives.prior, np.square).T @ damped
            examples, defined = (
                self._mentions["adjective", place] @ word_classes for place in ("example", "definition")
            )
            for name, counts, smoothing in (
                ("word", said[word], size / 3 + 10),
                ("relatives", Matrix(cluster @ by_sense)[sense], size / 100 + 0.5),
                ("relation", kinds[sense] @ Matrix(kinds.T @ by_sense), size / 10),
                ("examples", (examples + 2 * cluster @ examples + 0.3 * defined)[sense], size / 20 + 1),
            ):
                lift = counts.toarray() / (chance * smoothing)
                lift = np.log1p(lift, out=lift) - np.log1p(counts.sum(axis=1) / smoothing)[:, None]
                yield f"{name} {grain}", slice(classes.min(), classes.max() + 1), lift

    def preferences(self, candidates: pl.DataFrame, in_range: Matrix, weights: Weights) -> NDArray[np.int8]:
        """Adjective links x noun classes: the weighted sum of the preference features, in steps."""
        links = np.arange(len(self.adjectives.links))
        total = np.zeros((len(links), noun_classes()[-1].max() + 1), np.float32)
        for name, classes, lift in self.preference_features(candidates, in_range, links):
            total[:, classes] += np.float32(weights[name] / STEP) * emphasis(name)[classes] * lift
        return total.round(out=total).clip(-127, 127, out=total).astype(np.int8)

    def shares(self, r: Readings, preferences: NDArray[np.int8], weights: Weights) -> Floats:
        """The probability of each reading."""
        fit = sum(np.float32(weights[name]) * values for name, values in self.lexical_features(r))
        return r.shares(fit + suitability(preferences, r.adjective_link, r.noun))

    @cached_property
    def _mentions(self) -> dict[tuple[str, str], Matrix]:
        found = {}
        for place in ("example", "definition"):
            rows = self.gloss_mentions.filter((pl.col("place") == "example") == (place == "example"))
            for name, side, other in (
                ("noun", self.nouns, self.adjectives),
                ("adjective", self.adjectives, self.nouns),
            ):
                found[name, place] = Matrix(matrix(rows["synset"], side.senses, rows["word"], other.words).minimum(1))
        return found


@cache
def physical() -> NDArray[np.bool_]:
    return inventory("n").under(["physical_entity#n#1", "substance#n#1"])


@cache
def things() -> NDArray[np.bool_]:
    """The noun senses that are neither abstract nor people."""
    nouns = inventory("n")
    return np.asarray(physical() & ~nouns.senses.is_in(people(nouns.net).implode()).to_numpy())


def log_prior(side: Inventory, links: Indices, nouns: Indices) -> Floats:
    least = LEAST_PRIOR * things()[nouns] if side.pos == "a" else 0
    return np.asarray(np.log(np.maximum(side.links["prior"].to_numpy()[links], least)), np.float32)


def emphasis(feature: str) -> Floats:
    """A preference feature's factor in each noun class."""
    classes = np.concatenate(noun_classes())
    of_things = np.bincount(classes, np.tile(things(), len(noun_classes()))) > np.bincount(classes) / 2
    return np.where(of_things & (not feature.startswith("word")), EMPHASIS, 1).astype(np.float32)


def suitability(preferences: NDArray[np.int8], links: Indices, nouns: Indices) -> Floats:
    """The log odds that each of these adjective links describes each of these noun senses."""
    return np.asarray(sum(preferences[links, classes[nouns]] * np.float32(STEP) for classes in noun_classes()))
