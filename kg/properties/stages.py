"""The three stages. Each is computed when first asked for, unless its checkpoint is current."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

import polars as pl

from kg.common.progress import stage
from kg.properties.acceptance import accepted, described, members, overruled
from kg.properties.antonyms import contested
from kg.properties.assertions import signal_scores
from kg.properties.attestation import Attestation
from kg.properties.domains import mended_domains, published_domains
from kg.properties.inference import NounGraph
from kg.properties.kinship import Kinship
from kg.properties.paper.assertions import graph_scores
from kg.properties.population import verdicts
from kg.properties.ranges import mended_ranges, published_ranges
from kg.properties.settings import Settings
from kg.properties.signals import Signals
from kg.properties.subgraphs import Subgraphs
from loaders.candidates.html_tables import table_columns
from loaders.meaning.vectors import sense_vectors
from loaders.support.checkpoints import checkpoint, fingerprint, release
from loaders.support.matrices import Matrix, matrix
from loaders.support.threads import repeatable


@dataclass(frozen=True)
class Stages:
    """`evidence_key` is a fingerprint of what `graphs` holds."""

    graphs: Subgraphs
    settings: Settings
    evidence_key: str
    checkpoints: Path | None

    @cached_property
    def ranges(self) -> pl.DataFrame:
        def populate() -> pl.DataFrame:
            inputs = self.graphs, self.settings.schema.relations, table_columns(self.settings.tables)
            scores = (
                published_ranges(*inputs)
                if self._paper
                else mended_ranges(*inputs, sense_vectors(self.settings.encoder)[1])
            )
            return verdicts(scores, self.graphs.adjectives.senses, self.relations)

        return self._kept("ranges", populate)

    @cached_property
    def domains(self) -> pl.DataFrame:
        populate = partial(published_domains if self._paper else mended_domains, self.evidence)
        return self._kept("domains", lambda: verdicts(populate(), self.graphs.nouns.senses, self.relations))

    @cached_property
    def assertions(self) -> pl.DataFrame:
        """Every scored pair of senses, accepted or not."""
        in_domain, schema = self.in_domain, self.settings.schema

        def scored() -> pl.DataFrame:
            rows = described(self._scores(in_domain), self.evidence, self.relations)
            return rows if self._paper else contested(rows)

        rows = accepted(self._kept("assertions", scored), 0.501 if self._paper else self.settings.min_score)
        return overruled(rows, self.ranges, schema.blocked, schema.asserted)

    @cached_property
    def members(self) -> dict[str, pl.DataFrame]:
        ends = {"range": (self.ranges, "adjective"), "domain": (self.domains, "noun")}
        return {name: members(verdicts, self.assertions, end) for name, (verdicts, end) in ends.items()}

    @cached_property
    def preferences(self) -> pl.DataFrame:
        """For each adjective with a sense in a range: its rows of the sense model's preferences, as bytes."""
        side = self.graphs.adjectives

        def by_word() -> pl.DataFrame:
            words = side.words.filter((side.prior @ self.in_range).sum(axis=1) > 0)
            weights = [self.evidence.preferences[side.links_of(word)].tobytes() for word in words]
            return pl.DataFrame({"word": words, "weights": pl.Series(weights, dtype=pl.Binary)})

        return checkpoint(self.checkpoints, f"preferences-{self._keys['domains']}", by_word)

    @property
    def relations(self) -> list[str]:
        return [relation.name for relation in self.settings.schema.relations]

    @cached_property
    def in_range(self) -> Matrix:
        return self._matrix(self.ranges.filter("accepted"), self.graphs.adjectives.senses)

    @cached_property
    def in_domain(self) -> Matrix:
        """The mended method prunes only what is well outside a domain, as its verdicts are not sure."""
        return self._matrix(self.domains.filter("accepted") if self._paper else self.domains, self.graphs.nouns.senses)

    @cached_property
    def evidence(self) -> Attestation:
        return Attestation(self.graphs, self.in_range, self.settings.weights["senses"])

    def signals(self) -> Signals:
        nouns, adjectives = sense_vectors(self.settings.encoder)
        scores = self.ranges.group_by("synset").agg(pl.max("score"))
        range_scores = self.graphs.adjectives.senses.replace_strict(*scores, default=0).to_numpy()
        kin = Kinship(self.graphs.adjectives)
        return Signals(self.evidence, NounGraph(self.evidence, nouns), kin, adjectives, range_scores)

    @property
    def key(self) -> str:
        """Equal for two builds that give the same knowledge base."""
        return fingerprint(self._keys["assertions"], self.settings)

    @property
    def _paper(self) -> bool:
        return self.settings.method == "paper"

    def _scores(self, in_domain: Matrix) -> pl.DataFrame:
        if not self._paper:
            return signal_scores(self.signals(), in_domain, self.settings.weights[self.settings.vectors])
        scores = graph_scores(self.evidence, in_domain)
        return scores.with_columns(salience=pl.lit(None, pl.Float64), neighbours=pl.lit(None, pl.List(pl.String)))

    @cached_property
    def _keys(self) -> dict[str, str]:
        """A stage's key covers the stage before it, and the settings that it reads."""
        s, keys, key = self.settings, {}, fingerprint(self.evidence_key, release("kg"))
        for name, settings in (
            ("ranges", (s.method, s.vectors, s.schema.relations, s.tables)),
            ("domains", s.weights["senses"]),
            ("assertions", s.weights[s.vectors]),
        ):
            keys[name] = key = fingerprint(key, settings)
        return keys

    def _kept(self, name: str, make: Callable[[], pl.DataFrame]) -> pl.DataFrame:
        def announced() -> pl.DataFrame:
            with stage(f"Populating {name}"), repeatable():
                return make()

        return checkpoint(self.checkpoints, f"{name}-{self._keys[name]}", announced)

    def _matrix(self, rows: pl.DataFrame, senses: pl.Series) -> Matrix:
        return matrix(rows["synset"], senses, rows["relation"], pl.Series(self.relations))
