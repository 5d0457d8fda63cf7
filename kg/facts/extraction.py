"""What the pass over the corpus extracts, which the assessments of all relations share (Algorithm 1, lines 3 to 6)."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from kg.facts.evidence import Evidence
from kg.facts.parameters import FOLDS, RARE_PHRASE, TINY
from kg.facts.patterns import PATTERN, fold_of, with_stems
from kg.facts.relations import vague
from kg.facts.snippets import Snippets
from kg.facts.words import Words
from loaders.corpus.jobs import total
from loaders.corpus.lookup import Positions
from loaders.corpus.scan import scan_apart
from loaders.corpus.sources import Source
from loaders.corpus.tokens import Mask
from loaders.corpus.vocabulary import vocabulary
from loaders.facts import layout
from loaders.facts.contexts import constructions
from loaders.facts.layout import COLUMNS_A_PATTERN, Patterns
from loaders.facts.matches import Extract
from loaders.support.matrices import Floats
from loaders.support.threads import repeatable

POSITIVE = pl.col("weight") > 0  # Of seeds.
FOUND = pl.col("candidate") >= 0  # Of seeds: a pattern matches them somewhere.


@dataclass(frozen=True)
class Extraction:
    evidence: Evidence
    snippets: Snippets  # For the `place` of each of the evidence's entries.
    words: Words
    searched: pl.DataFrame  # The patterns and stems of all relations.
    chosen: pl.DataFrame  # The `best_patterns`, with each one's `index` in `searched`.
    seeds: pl.DataFrame  # With `head_at` and `tail_at` in the concepts, `candidate` or -1, `fold` and `trust`.

    @cached_property
    def patterns(self) -> Patterns:
        """The pattern of each column."""
        return Patterns.read(self.searched)[layout.pattern_of(self.columns)]

    @property
    def columns(self) -> Positions:
        return np.arange(self.evidence.matrix.shape[1])

    @cached_property
    def stems(self) -> Positions:
        """The column of each column's stem."""
        stem = self.searched["stem"].to_numpy().astype(np.intp)[layout.pattern_of(self.columns)]
        return layout.column_of(stem, layout.in_ngrams(self.columns), layout.is_swapped(self.columns))

    @cached_property
    def constructions(self) -> dict[str, Mask]:
        """Which columns have each grammatical construction."""
        return constructions(self.patterns)

    @cached_property
    def vague(self) -> Mask:
        """Which concepts no fact may have."""
        return vague(self.evidence.concepts)

    def rarity(self, concepts: Positions) -> Floats:
        """Return nearly 1 for a phrase that the corpus hardly has, which is often a misreading, and 0 for a word."""
        is_phrase = layout.first_word(self.evidence.concepts[concepts]) != 0
        return np.asarray(is_phrase / np.sqrt(1 + self.evidence.frequency[concepts] / RARE_PHRASE), np.float32)

    def seeds_matched(self, seeds: pl.DataFrame) -> Floats:
        """Return the summed trust of those of the seeds that each column matches, as (FOLDS, columns)."""
        seeds = seeds.filter(FOUND, POSITIVE)
        matches, columns = self.evidence.matches(seeds["candidate"].to_numpy()), len(self.stems)
        cell = seeds["fold"].to_numpy()[matches.which] * columns + matches.column
        sums = np.bincount(cell, seeds["trust"].to_numpy()[matches.which], FOLDS * columns)
        return sums.reshape(FOLDS, columns).astype(np.float32)

    @cached_property
    def all_seeds_matched(self) -> Floats:
        return self.seeds_matched(self.seeds)

    def counted_as(self, held_out: int) -> Positions:
        """Return what each column counts as if a fold has no say in the patterns: itself, its stem, or -1."""
        chosen = np.concatenate(columns_of(self.chosen.filter(held_out=held_out)))
        patterns, stems = np.zeros((2, len(self.searched)), np.bool_)
        patterns[layout.pattern_of(chosen)] = True
        stems[layout.pattern_of(self.stems[chosen])] = True
        as_stem = np.where(stems[layout.pattern_of(self.stems)], self.stems, -1)
        return np.where(patterns.repeat(COLUMNS_A_PATTERN), self.columns, as_stem)


def columns_of(chosen: pl.DataFrame) -> tuple[Positions, Positions]:
    """Return the columns of some chosen patterns for text, and those for n-grams."""
    index, swapped = chosen["index"].to_numpy().astype(np.intp), chosen["swapped"].to_numpy()
    return layout.column_of(index, False, swapped), layout.column_of(index, True, swapped)


def extract(
    sources: Sequence[Source], chosen: pl.DataFrame, seeds: pl.DataFrame, checkpoints: Path, scheduler: str | None
) -> Extraction:
    """Return every pair of concepts that a chosen pattern matches, beside the seeds whose words the corpus has."""
    searched = with_stems(chosen)
    job = Extract(searched["key"].to_numpy())
    snippets = Snippets.of(scan_apart(sources, job, checkpoints, scheduler))
    evidence = Evidence.of(total(snippets.counts(), job, vocabulary()), len(searched))
    chosen = chosen.join(searched.select(PATTERN).with_row_index(), PATTERN, maintain_order="left")
    with repeatable():
        words = Words.of(evidence)
    return Extraction(evidence, snippets, words, searched, chosen, _located(seeds, evidence))


def _located(seeds: pl.DataFrame, evidence: Evidence) -> pl.DataFrame:
    """Return the seeds with their places in the evidence. A seed's `trust` is the square of its weight, up to 1."""
    concepts = pl.Series(evidence.concepts).implode()
    seeds = seeds.filter(pl.col("x").is_in(concepts), pl.col("y").is_in(concepts))
    x, y = seeds["x"].to_numpy(), seeds["y"].to_numpy()
    return seeds.with_columns(
        head_at=evidence.concepts.searchsorted(x),
        tail_at=evidence.concepts.searchsorted(y),
        candidate=evidence.find(x, y),
        fold=fold_of(x, y),
        trust=(pl.col("weight") / pl.col("weight").max().over("relation").clip(TINY, 1)).clip(0, 1) ** 2,
    )
