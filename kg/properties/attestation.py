"""The evidence of the corpus and of the glosses, handed from words to the senses that it is about."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from numpy.typing import ArrayLike, NDArray

from kg.properties.senses import SenseModel, Weights, log_prior, suitability
from kg.properties.subgraphs import Subgraphs, mentions
from loaders.candidates.counting import NEGATED
from loaders.candidates.templates import GENERIC_PATTERNS
from loaders.support.matrices import Floats, Matrix, mapped, positions

BATCH = 100_000
LEAST_SHARE = 0.02
DAMPING = 0.8  # the exponent on a pair's mentions: the hundredth says less than the first


@dataclass(frozen=True)
class Attestation:
    graphs: Subgraphs
    in_range: Matrix  # adjective senses x relations
    weights: Weights

    @cached_property
    def model(self) -> SenseModel:
        return SenseModel(self.graphs.nouns, self.graphs.adjectives, self.graphs.gloss_mentions)

    @cached_property
    def preferences(self) -> NDArray[np.int8]:
        return self.model.preferences(self.graphs.candidates, self.in_range, self.weights)

    @cached_property
    def readings(self) -> pl.DataFrame:
        """The `share` of each `candidate` (a row number) that goes to a `noun` and an `adjective` sense."""
        found = []
        for batch in self.graphs.candidates.select("n", "a").with_row_index().iter_slices(BATCH):
            r = self.model.readings(batch["n"].to_numpy(), batch["a"].to_numpy())
            share = self.model.shares(r, self.preferences, self.weights)
            rows = {
                "candidate": batch["index"].gather(r.pair),
                "noun": r.noun,
                "adjective": r.adjective,
                "share": share,
            }
            found.append(pl.DataFrame(rows).filter(pl.col("share") >= LEAST_SHARE))
        return pl.concat(found)

    @cached_property
    def glossed(self) -> pl.DataFrame:
        """The same for the adjectives in nouns' glosses, with their `place` there."""
        nouns, adjectives, rows = self.graphs.nouns, self.graphs.adjectives, self.graphs.gloss_mentions
        rows = rows.select(
            "place",
            noun=positions(rows["synset"], nouns.senses),
            word=positions(rows["word"], adjectives.words),
        )
        rows = rows.filter(pl.col("noun") >= 0).with_row_index("mention")
        rows = rows.join(adjectives.links.with_row_index("link"), "word", maintain_order="left_right")
        link, noun = rows["link"].to_numpy(), rows["noun"].to_numpy()
        fit = suitability(self.preferences, link, noun) + self.weights["adjective prior"] * log_prior(
            adjectives, link, noun
        )
        rows = rows.with_columns(odds=np.exp(fit) * rows["number"].to_numpy() ** self.weights["adjective number"])
        share = pl.col("odds") / pl.col("odds").sum().over("mention")
        rows = rows.select("place", "noun", "word", adjective="sense", share=share)
        return rows.filter(pl.col("share") >= LEAST_SHARE)

    @cached_property
    def mentions(self) -> Matrix:
        """Noun senses x adjective senses, as are all the matrices below."""
        return self._spread(self._damped)

    @cached_property
    def total(self) -> Floats:
        """Each noun sense's mentions with any adjective."""
        return np.asarray(self.mentions.sum(axis=1))

    @cached_property
    def in_gloss(self) -> Matrix:
        return self._by_senses(self.glossed)

    @cached_property
    def defined(self) -> Matrix:
        """The adjectives that define a noun sense: a lemon is a `yellow oval` fruit."""
        return self._by_senses(self.glossed.filter(place="defining"))

    @cached_property
    def attested(self) -> Matrix:
        return self.mentions + self.in_gloss

    @cached_property
    def tallies(self) -> dict[str, Matrix]:
        """Statements about the whole kind, denials, and patterns beyond the first."""
        pairs, pattern = self.graphs.candidates, pl.col("patterns")
        return {
            "generic": self._spread(mentions(pairs, pattern.is_in(GENERIC_PATTERNS))),
            "denied": self._spread(mentions(pairs, pattern.str.starts_with(NEGATED))),
            "patterns": self._spread(
                pairs["patterns"].list.eval(~pl.element().str.starts_with(NEGATED)).list.sum().clip(1) - 1
            ),
        }

    @cached_property
    def means(self) -> dict[str, Matrix]:
        """Over a pair's mentions: how many more files have it than usual for so many, and how sure its senses are."""
        files, stated = (self.graphs.candidates[name].to_numpy() for name in ("files", "stated"))
        usual = np.sqrt(stated).clip(1, files.max())
        spread = np.log(files / usual) * (files.max() > 2)  # WordNet is one of the files
        sure = self._damped[self.readings["candidate"]] * self.readings["share"].to_numpy()
        sums = {
            "sources": self._spread(spread * self._damped),
            "sure senses": self._by_senses(self.readings, sure),
        }
        per_mention = mapped(self.mentions, lambda count: 1 / (count + 0.5))
        return {name: Matrix(values.multiply(per_mention)) for name, values in sums.items()}

    @cached_property
    def _damped(self) -> Floats:
        return np.asarray(self.graphs.candidates["stated"].to_numpy() ** DAMPING)

    def _spread(self, values: ArrayLike) -> Matrix:
        """From a value for each candidate."""
        return self._by_senses(self.readings, np.asarray(values)[self.readings["candidate"]])

    def _by_senses(self, readings: pl.DataFrame, values: ArrayLike = 1) -> Matrix:
        shape = len(self.graphs.nouns.senses), len(self.graphs.adjectives.senses)
        pairs = tuple(readings[column].to_numpy().astype(np.int32) for column in ("noun", "adjective"))
        found = Matrix((readings["share"].to_numpy() * values, pairs), shape, np.float32)
        found.eliminate_zeros()
        return found
