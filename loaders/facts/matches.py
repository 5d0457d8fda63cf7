"""The harvest's two scans: the patterns around seeds, and the pairs in the kept patterns (Algorithm 1)."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import numpy as np
import polars as pl

from loaders.corpus.english import Kind
from loaders.corpus.lookup import Keys, Lookup
from loaders.corpus.tokens import Tokens
from loaders.facts.arguments import BOUNDARY
from loaders.facts.contexts import Pairs
from loaders.facts.layout import hashed
from loaders.support.checkpoints import fingerprint

ROWS = 16_000_000  # The most that a scan keeps, which bounds a harvest's memory.
PART_ROWS = 1_000_000  # That are added up at a time, as grouping takes several times the memory of its rows.
TALLIES = ["count", "opening", "closing", "plain"]


@dataclass(frozen=True)
class _Search:
    """A scan for some `keys`, which keeps at most `rows` rows."""

    keys: Keys
    rows: int = ROWS

    @property
    def key(self) -> str:
        return fingerprint(type(self).__name__, sha256(self.keys.tobytes()).hexdigest(), self.rows)

    @cached_property
    def _lookup(self) -> Lookup:
        return Lookup(np.r_[np.uint64(0), self.keys])

    def _merged(self, counts: pl.DataFrame, whole: list[str], rest: list[str], totals: list[pl.Expr]) -> pl.DataFrame:
        """Return the `totals` for each value of the columns `whole`, which hold a pattern or a pair, and `rest`.

        Past the limit, the patterns or pairs that have the fewest matches so far are forgotten.
        """
        size = len(counts) // PART_ROWS + 1
        part_of = counts[whole[0]].hash() % size
        parts = [counts.filter(part_of == part).group_by(*whole, *rest).agg(totals) for part in range(size)]
        merged = pl.concat(parts)
        if len(merged) <= self.rows:
            return merged
        matches = pl.col("count").sum().over(whole) + pl.struct(whole).hash() / 2.0**64  # The hash breaks ties.
        worth = pl.concat(part.select(matches) for part in parts).to_series()
        return merged.filter(worth > worth.top_k(self.rows + 1).min())


class Induce(_Search):
    """Counts each pattern with each seed (lines 16 to 18). `keys` are the seeds' `hashed` concepts, in text order."""

    def count(self, tokens: Tokens) -> pl.DataFrame:
        pairs = Pairs.of(tokens)
        seed = self._lookup(hashed(pairs.left.concept, pairs.right.concept))
        pairs, seed = pairs[np.flatnonzero(seed)], seed[seed != 0] - 1
        found = [patterns.table().with_columns(seed=seed[at]) for at, patterns in pairs.patterns()]
        return self.merge(pl.concat(found).with_columns(count=pl.lit(1, pl.Int64)))

    def merge(self, counts: pl.DataFrame) -> pl.DataFrame:
        return self._merged(counts, ["words", "shape"], ["seed"], [pl.col("count").sum()])


class Extract(_Search):
    """Counts each pair under the longest pattern that it matches (lines 4 to 6). `keys` are patterns and stems.

    Of `count` matches, `opening` start a clause, `closing` end a phrase, and `plain` have no modifiers.
    """

    def count(self, tokens: Tokens) -> pl.DataFrame:
        pairs = Pairs.of(tokens)
        pairs = pairs[np.flatnonzero(self._lookup(pairs.stems().keys()))]
        pairs = pairs[np.flatnonzero(pairs.left.concept != pairs.right.concept)]
        pattern = np.zeros(len(pairs.left.tag), np.uint32)
        for at, patterns in pairs.patterns():
            found = self._lookup(patterns.keys())
            pattern[at[found != 0]] = found[found != 0] - 1
        t, left, right = pairs.tokens, pairs.left, pairs.right
        count = t.counts(left.begin).astype(np.float32)
        before = t.skip(left.begin - 1, Kind.DETERMINER, step=-1)
        closers = Kind.END | Kind.COMMA | Kind.PUNCTUATION | Kind.OPENER | Kind.PREPOSITION
        return pl.DataFrame(
            {
                "left": left.concept,
                "right": right.concept,
                "pattern": pattern,
                "view": t.views(left.begin),
                "count": count,
                "opening": count * t.has(before, BOUNDARY & ~Kind.EDGE | Kind.OPENER),
                "closing": count * (t.has(right.end, closers) & ~t.is_word(right.end, "of", "to")),
                "plain": count * (left.end - left.begin + right.end - right.begin == 2),
                "snippet": t.snippets(left.begin, right.end - 1, context=2),
            }
        )

    def merge(self, counts: pl.DataFrame) -> pl.DataFrame:
        """Add up the TALLIES. Any other column, such as the snippet, keeps its first value."""
        totals = [pl.col(TALLIES).sum(), pl.exclude(TALLIES).first()]
        return self._merged(counts, ["left", "right"], ["pattern", "view"], totals)
