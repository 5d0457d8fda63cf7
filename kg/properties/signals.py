"""The signals that speak for or against an assertion. A fitted weight for each makes a calibrated score.

Counts are measured against what frequency alone predicts, so that the weights carry over to other corpora.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from kg.properties.attestation import Attestation
from kg.properties.inference import NounGraph
from kg.properties.senses import Floats, Indices
from kg.properties.subgraphs import mentions
from loaders import patterns
from loaders.candidates import NEGATED
from loaders.matrices import Matrix, cells, mapped, symmetric, unit
from loaders.vectors import Vectors

COMMON = 14  # adjectives of each relation, and as many again overall, are propagated and can be inferred
GENERIC = [patterns.GENERIC, patterns.DEFINITION, patterns.EXAMPLE, patterns.SIMILE]
GENERIC += [patterns.ATTRIBUTE_OF, patterns.HAS_ATTRIBUTE]


@dataclass(frozen=True)
class Signals:
    evidence: Attestation
    nouns: NounGraph
    adjective_vectors: Vectors

    def table(self, relation: int, noun: Indices, adjective: Indices) -> pl.DataFrame:
        """A column a signal, for pairs of senses whose adjectives are in this relation's range."""
        members = self.members(relation)
        column, trust = members.searchsorted(adjective), self.nouns.confidence
        same, opposite, exact = (
            self._synonyms[:, members],
            self._antonyms[:, members],
            self._identity[:, members],
        )

        def at(values: Matrix) -> Floats:
            return cells(values, noun, column)

        said, total = self.evidence.mentions, self.nouns.total
        pooled, opposed, related = said @ same, said @ opposite, (said @ exact).sum(axis=1)
        usual = (pooled.sum(axis=0) + 0.5) / total.sum()
        share = sparse.diags_array(1 / (related + 1))
        defining, elsewhere = self._glossed
        in_gloss = (defining + elsewhere) @ same

        def lift(values: Matrix) -> Floats:
            expected = total[noun] * (values.sum(axis=0) / total.sum())[column]
            return np.asarray(np.log((at(values) + 0.3) / (expected + 0.3)))

        def above_mean(values: Floats, own: Matrix) -> Floats:
            return np.asarray(np.log(values / ((trust @ own / trust.sum())[column] + 1e-6) + 0.2))

        witnessed = at(self.nouns.witnesses @ (share @ pooled))
        return pl.DataFrame(
            {
                # What the corpus says of this sense
                "lift": lift(pooled),
                "share": np.sqrt(at(share @ pooled)),
                "antonym lift": lift(opposed),
                "rivals": np.log1p(related[noun] / (related.mean() + 1e-6)),
                **{name: np.log1p(at(values @ exact)) for name, values in self._kinds.items()},
                "sources": at(self._sources @ exact) / (at(said @ exact) + 1),
                # What WordNet says of it
                "defining": at(defining @ exact).clip(0, 1),
                "gloss": at(in_gloss).clip(0, 1),
                "inherited": at(self._ancestors @ (defining @ exact)).clip(0, 1),
                "gloss antonym": at((defining + elsewhere) @ opposite).clip(0, 1),
                "gloss rivals": (((defining + elsewhere) @ exact).sum(axis=1)[noun] - at(in_gloss)).clip(
                    0, 1
                ),
                # What its neighbours say
                "propagated": self._propagated_lift(noun, adjective),
                "witnesses": above_mean(witnessed, share @ pooled),
                "witness share": np.sqrt(witnessed),
                "witness antonyms": above_mean(at(self.nouns.witnesses @ (share @ opposed)), share @ opposed),
                "witness glosses": np.sqrt(at(self.nouns.nearby @ in_gloss)),
                # Where its gloss, and its other adjectives, lie between this adjective and its opposite
                "gloss axis": self._along(self.nouns.meaning, members)[noun, column],
                "adjective axis": self._along(self._profiles, members)[noun, column],
                # What kind of pair it is
                "adjective frequency": np.log(usual)[column],
                "adjective share": np.log(((said @ exact).sum(axis=0) + 0.5) / (related.sum() + 1))[column],
                "abstract": ~self.physical[noun],
            }
        ).cast(pl.Float32)

    def members(self, relation: int) -> Indices:
        return np.flatnonzero(self.evidence.in_range[:, relation].toarray())

    @cached_property
    def physical(self) -> np.typing.NDArray[np.bool_]:
        return self.evidence.graphs.nouns.under(["physical_entity#n#1", "substance#n#1"])

    @cached_property
    def common(self) -> Indices:
        """The adjective senses that describe the most things."""
        breadth = self.physical @ mapped(self.evidence.mentions, lambda count: np.minimum(count, 1))
        by_relation = self.evidence.in_range.toarray() * breadth[:, None]
        each = np.argsort(-by_relation, axis=0, kind="stable")[:COMMON].ravel()
        chosen = np.union1d(each, np.argsort(-by_relation.max(axis=1), kind="stable")[: len(each)])
        return chosen[by_relation.max(axis=1)[chosen] > 0]

    @cached_property
    def _identity(self) -> Matrix:
        return Matrix(sparse.eye_array(len(self.adjective_vectors), dtype=np.float32))

    @cached_property
    def _synonyms(self) -> Matrix:
        return self._identity + 0.5 * self.evidence.graphs.adjectives.pointers("SIMILAR_TO")

    @cached_property
    def _heads(self) -> Matrix:
        side = self.evidence.graphs.adjectives
        return sparse.diags_array(side.synsets["satellite"].to_numpy().astype(np.float32)) @ side.pointers(
            "SIMILAR_TO"
        )

    @cached_property
    def _antonyms(self) -> Matrix:
        antonyms = symmetric(self.evidence.graphs.adjectives.pointers("ANTONYM"))
        return Matrix(self._synonyms @ antonyms @ (self._identity + self._heads).T)

    @cached_property
    def _ancestors(self) -> Matrix:
        up = unit(self.evidence.graphs.nouns.pointers("HYPERNYM"), "l1")
        return Matrix(up + 0.7 * up @ up + 0.5 * up @ up @ up)

    @cached_property
    def _glossed(self) -> tuple[Matrix, Matrix]:
        rows, defining = self.evidence.glossed, pl.col("place") == "defining"
        return self.evidence.by_senses(rows.filter(defining)), self.evidence.by_senses(rows.filter(~defining))

    @cached_property
    def _kinds(self) -> dict[str, Matrix]:
        pairs, pattern = self.evidence.graphs.candidates, pl.col("patterns")
        return {
            "generic": self.evidence.spread(mentions(pairs, pattern.is_in(GENERIC))),
            "denied": self.evidence.spread(mentions(pairs, pattern.str.starts_with(NEGATED))),
            "patterns": self.evidence.spread(pairs["patterns"].list.len() - 1),
        }

    @cached_property
    def _sources(self) -> Matrix:
        """Mentions, times how many more files have the pair than its mentions would fill. 0 for one file."""
        pairs = self.evidence.graphs.candidates
        files, stated = pairs["files"].to_numpy(), np.maximum(pairs["stated"].to_numpy(), 1)
        surprise = np.log(files) - np.log(np.minimum(np.sqrt(stated), files.max()))
        return self.evidence.spread(surprise * stated**0.8 * (files.max() > 2))

    @cached_property
    def _propagated(self) -> Floats:
        shares = (
            sparse.diags_array(1 / (self.nouns.total + 1e-6))
            @ self.evidence.mentions
            @ self._synonyms[:, self.common]
        )
        own, trust = mapped(Matrix(shares), np.sqrt), self.nouns.confidence
        found = self.nouns.propagated(own, trust)
        found /= trust @ own / trust.sum() + 1e-6
        return np.asarray(np.log(found + np.float32(0.2)))

    def _propagated_lift(self, noun: Indices, adjective: Indices) -> Floats:
        """A rare adjective takes the value of its cluster's head, or none."""
        labels = (2 * self._identity + self._heads)[:, self.common]
        label, known = labels.argmax(axis=1)[adjective], labels.sum(axis=1)[adjective] > 0
        return np.where(known, self._propagated[noun, label], 0)

    @cached_property
    def _profiles(self) -> Vectors:
        """The mean of the vectors of the adjectives that each noun and its neighbours have more often than chance."""
        said, total = self.evidence.mentions.tocoo(), self.nouns.total
        expected = total[said.row] * said.sum(axis=0)[said.col] / total.sum()
        surprise = Matrix((np.log((said.data + 0.3) / (expected + 0.3)).clip(0), said.coords), said.shape)
        own = (
            surprise
            @ (self.adjective_vectors - self.adjective_vectors.mean(axis=0))
            / (surprise.sum(axis=1)[:, None] + 5)
        )
        return np.asarray(own + 2 * self.nouns.nearby @ own)

    def _along(self, vectors: Vectors, members: Indices) -> Floats:
        """Semantic projection (Grand et al. 2022), in standard deviations. Without an antonym, the range's mean is."""
        poles = [
            unit(Matrix(kin[:, members].T) @ self.adjective_vectors)
            for kin in (self._synonyms, self._antonyms)
        ]
        centre = unit(self.adjective_vectors[members].mean(axis=0, keepdims=True))
        found = vectors @ (poles[0] - 0.8 * np.where(poles[1].any(axis=1, keepdims=True), poles[1], centre)).T
        things = found[self.physical][::7]
        found -= things.mean(axis=0)
        found /= things.std(axis=0) + 1e-6
        return np.asarray(found)
