"""What the assessments of all relations share."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from kg.facts.evidence import VARIANTS, Evidence, Singles
from kg.facts.patterns import FOLDS, PATTERN, fold_of
from kg.facts.relations import vague
from kg.facts.senses import Senses
from kg.facts.words import Words
from loaders.corpus.lookup import Positions
from loaders.corpus.tokens import Mask
from loaders.facts.arguments import WORD
from loaders.facts.contexts import styles


@dataclass(frozen=True)
class Corpus:
    evidence: Evidence
    words: Words
    patterns: pl.DataFrame  # what extraction searched for
    kept: pl.DataFrame  # by relation and fold, with each pattern's `index` in `patterns`
    seeds: pl.DataFrame  # with `head_at` and `tail_at` in the concepts, `candidate` or -1, `fold` and `trust`

    @cached_property
    def stems(self) -> Positions:
        """The column of each column's stem."""
        return (self.patterns["stem"].to_numpy().astype(np.intp)[:, None] * VARIANTS + np.arange(VARIANTS)).ravel()

    @cached_property
    def vague(self) -> Mask:
        return vague(self.evidence.concepts)

    @cached_property
    def styles(self) -> dict[str, Mask]:
        found = styles(self.patterns["words"].to_numpy(), self.patterns["shape"].to_numpy())
        return {name: style.repeat(VARIANTS) for name, style in found.items()}

    def rarity(self, concepts: Positions) -> Singles:
        """Near 1 for a phrase that the corpus hardly has, which is often a misreading; 0 for a word."""
        rare = (self.evidence.concepts[concepts] > WORD) / np.sqrt(1 + self.evidence.frequency[concepts] / 4)
        return np.asarray(rare, np.float32)

    def hits(self, seeds: pl.DataFrame) -> Singles:
        """(FOLDS, columns): the trust of the seeds that each column matches."""
        seeds = seeds.filter(pl.col("candidate") >= 0, pl.col("weight") > 0)
        owner, _, column = self.evidence.matches(seeds["candidate"].to_numpy())
        cell = seeds["fold"].to_numpy()[owner] * len(self.stems) + column
        hits = np.bincount(cell, seeds["trust"].to_numpy()[owner], FOLDS * len(self.stems))
        return hits.reshape(FOLDS, -1).astype(np.float32)

    @cached_property
    def all_hits(self) -> Singles:
        return self.hits(self.seeds)

    def columns(self, kept: pl.DataFrame, stems: bool = False) -> Mask:
        """The columns of these patterns, or of their stems, in the order that they were kept for."""
        found = np.zeros(len(self.stems), np.bool_)
        column = kept["index"].to_numpy().astype(np.intp) * VARIANTS + kept["swapped"].to_numpy()
        found[self.stems[np.r_[column, column + 2]] if stems else np.r_[column, column + 2]] = True
        return found

    def usable(self, without: int) -> Positions:
        """What each column counts as when patterns are induced without a fold: itself, its stem, or -1."""
        kept = self.kept.filter(without=without)
        patterns, stems = (
            self.columns(kept, stems).reshape(-1, VARIANTS).any(axis=1).repeat(VARIANTS) for stems in (False, True)
        )
        return np.where(patterns, np.arange(len(patterns)), np.where(stems[self.stems], self.stems, -1))


def prepare(
    counts: pl.DataFrame, patterns: pl.DataFrame, kept: pl.DataFrame, seeds: pl.DataFrame, senses: Senses
) -> Corpus:
    """Put extraction's counts for the `patterns` together with the seeds whose words the corpus has."""
    evidence = Evidence.of(counts, len(patterns))
    concepts = pl.Series(evidence.concepts).implode()
    seeds = seeds.filter(pl.col("x").is_in(concepts), pl.col("y").is_in(concepts))
    x, y = seeds["x"].to_numpy(), seeds["y"].to_numpy()
    seeds = seeds.with_columns(
        head_at=evidence.concepts.searchsorted(x),
        tail_at=evidence.concepts.searchsorted(y),
        candidate=evidence.find(x, y),
        fold=fold_of(x, y),
        trust=(pl.col("weight") / pl.col("weight").max().over("relation").clip(1e-9, 1)).clip(0, 1) ** 2,
    )
    kept = kept.join(patterns.select(PATTERN).with_row_index(), PATTERN, maintain_order="left")
    return Corpus(evidence, Words.of(evidence, senses), patterns, kept, seeds)
