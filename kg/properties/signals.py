"""The signals that speak for or against an assertion. A fitted weight for each makes a calibrated score.

Counts are measured against what frequency alone predicts, so that the weights carry over to other corpora.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse

from kg.properties.attestation import Attestation
from kg.properties.inference import NounGraph
from kg.properties.kinship import Kinship
from kg.properties.pairs import Pairs
from kg.properties.senses import physical, things
from loaders.support.matrices import Floats, Indices, Matrix, mapped, products

INFERABLE = 600  # the adjective senses that describe the most things can be inferred of others
PROPAGATED = 128  # and this many of them are MAD's labels
BASIC = 3  # a relation's commonest values are weighed for every thing, in its domain or not

Named = Iterator[tuple[str, NDArray[np.float32 | np.bool_]]]


@dataclass(frozen=True)
class Signals:
    evidence: Attestation
    nouns: NounGraph
    kin: Kinship
    vectors: Floats  # of each adjective sense
    range_scores: Floats  # likewise

    def table(self, relation: int, noun: Indices, adjective: Indices) -> pl.DataFrame:
        """A column `group: name` for each signal, for pairs of senses in this relation."""
        pairs = Pairs(self.evidence, self.kin, self.members(relation), noun, adjective)
        groups: dict[str, Callable[[Pairs], Named]] = {
            "counts": self._counts,
            "kinds": self._kinds,
            "glosses": self._glosses,
            "neighbours": self._neighbours,
            "meaning": self._meaning,
            "words": self._words,
        }
        return pl.DataFrame(
            pl.Series(f"{group}: {name}", values.astype(np.float32, copy=False))
            for group, signals in groups.items()
            for name, values in signals(pairs)
        )

    def members(self, relation: int) -> Indices:
        return np.flatnonzero(self.evidence.in_range[:, relation].toarray())

    @cached_property
    def inferable(self) -> Indices:
        """Adjective senses, by how many things they describe and how seldom anything else."""
        described = things() @ self._said
        merit = described * (described / (self._said.sum(axis=0) + 1)) ** 2 * (self.evidence.in_range.sum(axis=1) > 0)
        return _best(merit, INFERABLE)

    def basic(self, relation: int) -> Indices:
        """A relation's commonest values. Text gives `loud` to noises, and seldom to the things that make them."""
        members = self.members(relation)
        return members[_best(self._said[:, members].sum(axis=0), BASIC)]

    @cached_property
    def inherited(self) -> Matrix:
        """Noun senses x adjective senses: what defines an ancestor. A tree is a `tall` plant, and so is an elm."""
        return Matrix((self.nouns.ancestors @ self.evidence.defined).minimum(1))

    def _counts(self, p: Pairs) -> Named:
        """How often the corpus says it, against the noun's frequency, rival values and antonyms."""
        total = self.evidence.total
        for name, values, totals in (
            ("lift", p.pooled, total),
            ("lift among rivals", p.pooled, p.related),
            ("antonym lift", p.opposed, total),
        ):
            expected = totals[p.noun] * (values.sum(axis=0) / (totals.sum() + 1))[p.column]
            yield name, np.log((p.at(values) + 0.3) / (expected + 0.3))
        yield "clear", p.at(p.clear)
        mentions = p.at(mapped(p.own, np.log1p))
        yield "mentions", mentions
        # Many mentions of a `good facility` or an `efficient implementation` show only that one can be so.
        yield "concrete mentions", mentions * physical()[p.noun] * p.concreteness[p.column]

    def _kinds(self, p: Pairs) -> Named:
        """In what way it says it."""
        for name, values in self.evidence.tallies.items():
            yield name, p.at(mapped(values[:, p.members], np.log1p))
        for name, values in self.evidence.means.items():
            yield name, p.at(values[:, p.members])

    def _glosses(self, p: Pairs) -> Named:
        """What WordNet says of the noun sense and of its ancestors."""
        defined, in_gloss = self.evidence.defined, self.evidence.in_gloss
        yield "defining", p.at(defined @ (self.kin.itself + self.kin.heads)[:, p.members]).clip(0, 1)
        yield "anywhere", p.at(p.glossed).clip(0, 1)
        yield "inherited", p.at(self.inherited[:, p.members])
        yield "antonym", p.at(p.glossed_opposite).clip(0, 1)
        yield "rivals", (in_gloss[:, p.members].sum(axis=1)[p.noun] - p.at(p.glossed)).clip(0, 1)
        yield "of neighbours", np.sqrt(p.around(self.nouns.nearby, p.glossed))

    def _neighbours(self, p: Pairs) -> Named:
        """What the corpus says of the senses near it."""
        graph, shares = self.nouns, sparse.diags_array(1 / (p.related + 1))
        # A rarer adjective takes the label of its cluster's head, or none.
        labels = (2 * self.kin.itself + self.kin.heads)[p.members][:, self.inferable[:PROPAGATED]].toarray()
        yield "MAD", self._propagated[p.noun, labels.argmax(axis=1)[p.column]] * labels.any(axis=1)[p.column]
        usual = graph.confidence @ (shares @ p.pooled) / graph.confidence.sum() + 1e-7
        yield "lift", np.log(p.around(graph.witnesses, shares @ p.pooled) / usual[p.column] + 0.2)
        yield "clear", p.around(graph.witnesses, p.clear)
        yield "hypernyms", p.around(graph.hypernyms, p.clear)
        yield "hyponyms", p.around(graph.hyponyms, p.clear)

    def _meaning(self, p: Pairs) -> Named:
        """Semantic projection (Grand et al. 2022) on the axis from the adjective's opposite to itself."""
        axes = self.kin.axes(self.vectors, p.members).T
        yield "gloss", p.projected(self.nouns.meaning, axes)
        yield "adjectives", p.projected(self._profiles, axes)
        yield "learned", p.projected(self.nouns.meaning, self._learned_axes(p)).clip(-3, 3)
        yield "cosine", products(self.nouns.gloss_vectors, self.vectors[p.members].T, p.noun, p.column)

    def _learned_axes(self, p: Pairs) -> Floats:
        """From the things whose gloss has the opposite to those whose gloss has the adjective.

        The opposite weighs at most the same, or all that is like the many `sweet` fruits would not be `sour`.
        """
        own, opposite = p.glossed.minimum(1), p.glossed_opposite.minimum(1)
        weight = np.minimum((things() @ own + 1) / (things() @ opposite + 1), 1)
        return self.nouns.directions(own - opposite @ sparse.diags_array(weight))

    def _words(self, p: Pairs) -> Named:
        """What kind of noun and adjective they are."""
        graphs, said = self.evidence.graphs, p.own.sum(axis=0)
        yield "abstract noun", ~physical()[p.noun]
        for name in ("artifact", "plant", "animal", "food", "substance", "body"):
            yield name, (graphs.nouns.synsets["lexname"] == f"noun.{name}").to_numpy()[p.noun]
        for name, values in (
            ("adjective's share", np.log((said + 0.5) / (said.sum() + 1))),
            ("adjective of things", p.concreteness),
            ("usual sense", graphs.adjectives.prior.max(axis=0).toarray()[p.members]),
            ("satellite", graphs.adjectives.synsets["satellite"].to_numpy()[p.members]),
            ("range", self.range_scores[p.members]),
        ):
            yield name, values[p.column]

    @cached_property
    def _said(self) -> Matrix:
        return mapped(self.evidence.attested, lambda count: np.minimum(count, 1))

    @cached_property
    def _propagated(self) -> Floats:
        shares = sparse.diags_array(1 / (self.evidence.total + 1e-6)) @ self.evidence.mentions
        own = mapped(shares @ self.kin.synonyms[:, self.inferable[:PROPAGATED]], np.sqrt)
        usual = self.nouns.confidence @ own / self.nouns.confidence.sum() + 1e-6
        return np.asarray(np.log(self.nouns.propagated(own) / usual + 0.2))

    @cached_property
    def _profiles(self) -> Floats:
        """The mean vector of the adjectives that a noun and its neighbours have more often than chance."""
        said, total = self.evidence.mentions.tocoo(), self.evidence.total
        expected = total[said.row] * said.sum(axis=0)[said.col] / total.sum()
        surprise = Matrix((np.log((said.data + 0.3) / (expected + 0.3)).clip(0), said.coords), said.shape)
        own = surprise @ (self.vectors - self.vectors.mean(axis=0)) / (surprise.sum(axis=1)[:, None] + 5)
        return np.asarray(own + 2 * self.nouns.nearby @ own)


def _best(merit: Floats, k: int) -> Indices:
    """Where the `k` largest stand, of those that have any merit."""
    return np.argsort(-merit, kind="stable")[: min(k, np.count_nonzero(merit))]
