"""Candidates: how often a corpus pairs each noun with each adjective, by pattern (WebChild, section 2.3)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import polars as pl

from loaders.candidates.templates import PATTERNS, Matches
from loaders.candidates.trees import match
from loaders.corpus.english import Kind
from loaders.corpus.tokens import Tokens
from loaders.corpus.vocabulary import vocabulary

EXAMPLES = 3
NEGATED = "not: "
PHRASE_MENTIONS = 5  # a noun phrase that WordNet lacks is kept from this many mentions on
PART_ROWS = 500_000
_ID = 1 << 20  # a pair packs three ids: the modifier of a phrase, the noun and the adjective
_PHRASE = _ID**2
_MISREAD = 1 << 14  # added to the view of an n-gram that shows a match to be wrong
_KEY = ["pair", "pattern", "negated", "view"]


@dataclass(frozen=True)
class CountCandidates:
    """The scan's job. `sentences` is a 64-bit sketch of the distinct sentences behind a count."""

    snippets: bool = True

    @property
    def key(self) -> str:
        return repr(self)

    def count(self, tokens: Tokens) -> pl.DataFrame:
        counts = self._counts(tokens, match(tokens))
        # Only a 4-gram or longer has room for a preposition before a statement.
        if tokens.view is None or tokens.head is not None or np.diff(tokens.where(Kind.EDGE)).max() <= 4:
            return counts
        misread = self._counts(tokens, _misread(tokens))
        return pl.concat([counts, misread.with_columns(pl.col("view") + _MISREAD)])

    def _counts(self, tokens: Tokens, found: Matches) -> pl.DataFrame:
        found = found[found.noun - found.first < 2]
        modifier = np.where(found.first < found.noun, tokens.ids[found.first], 0).astype(np.int64)
        first, last = np.minimum(found.first, found.adjective), np.maximum(found.noun, found.adjective)
        noun, adjective = tokens.lemma(found.noun, "noun"), tokens.lemma(found.adjective, "adjective")
        counts = pl.DataFrame(
            {
                "pair": modifier << 40 | noun.astype(np.int64) << 20 | adjective,
                "pattern": found.pattern.astype(np.uint8),
                "negated": found.negated,
                "view": tokens.views(first),
                "count": tokens.counts(first),
                "sentences": np.uint64(1) << (tokens.sentence_hash(first) >> 26),
            }
        )
        if not self.snippets:
            return counts
        return counts.with_columns(first_snippet=tokens.snippets(first, last)).with_columns(
            last_snippet="first_snippet"
        )

    def merge(self, counts: pl.DataFrame) -> pl.DataFrame:
        totals = [
            pl.col("^(count|files)$").sum(),
            pl.col("sentences").bitwise_or(),
            pl.col("^first_.*$").first(),
            pl.col("^last_.*$").last(),
        ]
        return pl.concat(part.group_by(_KEY).agg(totals) for part in _by_noun(counts))


def _by_noun(counts: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """The rows in parts, by ascending ranges of nouns. Working on a part at a time takes little memory."""
    nouns = (counts["pair"] // _ID).to_numpy()
    cuts = np.unique(np.sort(nouns[::100])[PART_ROWS // 100 :: PART_ROWS // 100])
    for low, high in pairwise([0, *cuts, _PHRASE]):
        yield counts.filter((nouns >= low) & (nouns < high))


def _misread(t: Tokens) -> Matches:
    """What shorter n-grams wrongly state: `in the cup is cold` shows that `cup is cold` is not of a cup."""
    noun = t.skip(t.where(Kind.LINKING) - 1, Kind.ADVERB | Kind.AUXILIARY, 2, -1)
    before = t.skip(t.skip(noun - 1, Kind.ADJECTIVE | Kind.NOUN, 2, -1), Kind.DETERMINER, 2, -1)
    governed = t.has(noun, Kind.NOUN) & t.has(before, Kind.PREPOSITION) & ~t.has(before, Kind.OPENER)
    ids = t.ids.copy()
    ids[before[governed]] = t.vocabulary.id("<edge>")
    found = match(replace(t, ids=ids))
    return found[np.isin(found.noun, noun[governed]) & (found.noun < found.adjective)]


def candidates(counts: pl.DataFrame) -> pl.DataFrame:
    """One row for each pair in a scan's counts.

    `count` is how often it was stated and `negated` how often denied. `patterns`, `counts` and `mentions` are
    parallel lists. Mentions are distinct sentences, plus n-gram counts in units of the smallest one, which is
    the table's cut-off; `ngrams` is the part that n-grams gave. `examples` and `sources` are parallel too.
    """
    view = pl.col("view")
    cutoff = counts.select(pl.col("count").filter(view > 0, view // _MISREAD != 1).min()).item() or 1
    found = pl.concat(_pairs(pl.concat([_in_text(part), _in_ngrams(part, cutoff)])) for part in _by_noun(counts))
    # A phrase can be spelled as a noun of WordNet is, which comes first.
    return found.filter((found["noun"].hash() ^ found["adjective"].hash(1)).is_first_distinct())


def _pairs(rows: pl.DataFrame) -> pl.DataFrame:
    pair, count, stated = pl.col("pair"), pl.col("count"), ~pl.col("negated")
    phrases = rows.filter(pair >= _PHRASE).group_by(pair // _ID).agg(pl.col("mentions").sum())
    frequent = phrases.filter(pl.col("mentions").round(1) >= PHRASE_MENTIONS)["pair"].implode()
    rows = rows.filter((pair < _PHRASE) | (pair // _ID).is_in(frequent))
    # Statements before denials, and the more telling patterns first; the sort keeps text before n-grams.
    rows = rows.with_columns(rank=pl.col("negated") * len(PATTERNS) + (len(PATTERNS) - 1 - pl.col("pattern")))
    rows = rows.sort("pair", "rank", maintain_order=True)
    names = pl.Series([*PATTERNS[::-1], *(NEGATED + name for name in PATTERNS[::-1])])
    found = (
        rows.group_by(pl.struct("pair", "rank").rle_id().set_sorted().alias("run"), maintain_order=True)
        .agg(
            pl.col("pair", "rank", "negated").first(),
            pl.col("count", "mentions", "ngrams").sum(),
            pl.col("files").max(),
        )
        .with_columns(
            pair.set_sorted(),
            name=pl.lit(names).gather("rank"),
            stated=count * stated,
            denied=count * ~stated,
            ngrams=pl.col("ngrams") * stated,
        )
        .group_by("pair", maintain_order=True)
        .agg(
            count=pl.col("stated").sum(),
            negated=pl.col("denied").sum(),
            patterns="name",
            counts="count",
            mentions="mentions",
            ngrams=pl.col("ngrams").sum(),
            files=pl.col("files").max(),
        )
    )
    if "first_snippet" in rows.columns:
        found = found.hstack(_examples(rows))
    modifier, noun, adjective = (vocabulary().forms(found["pair"] // _ID**place % _ID) for place in (2, 1, 0))
    nouns = pl.when(pair < _PHRASE).then(noun).otherwise(modifier + " " + noun)
    return found.select(nouns.alias("noun"), adjective.alias("adjective"), pl.exclude("pair"))


def _in_text(counts: pl.DataFrame) -> pl.DataFrame:
    """The counts in running text. Linear counting on the sketch says how many sentences were distinct."""
    count, bits = pl.col("count"), pl.col("sentences").bitwise_count_ones()
    distinct = pl.min_horizontal(count, (-64 * (1 - bits / 64).log()).round())
    mentions = pl.when(bits < 60).then(distinct).otherwise(count)
    return counts.filter(pl.col("view") == 0).with_columns(mentions=mentions, ngrams=pl.lit(0.0))


def _in_ngrams(counts: pl.DataFrame, cutoff: int) -> pl.DataFrame:
    """The largest view of each count, less what longer n-grams show to be misread."""
    count, view, key = pl.col("count"), pl.col("view"), _KEY[:-1]
    rows = counts.filter(view > 0)
    misread = rows.filter(view // _MISREAD == 1).group_by(key).agg(misread=count.max())
    rows = rows.filter(view // _MISREAD != 1)
    units = (count / cutoff).round(1)
    return (
        rows.sort("count", "view", descending=[True, False])
        .unique(key, keep="first")
        .join(misread, key, "left")
        .with_columns(count - pl.col("misread").fill_null(0))
        .filter(count > 0)
        .drop("misread")
        .with_columns(mentions=units, ngrams=units)
    )


def _examples(rows: pl.DataFrame) -> pl.DataFrame:
    """A few distinct snippets for each pair: text before n-grams, and statements before mentions."""
    priority = (pl.col("view") > 0).cast(pl.UInt8) * 2 + (pl.col("pattern") < 2)
    first, last = (
        rows.select("pair", priority=priority, example=f"{end}_snippet", source=f"{end}_source")
        for end in ("first", "last")
    )
    return (
        pl.concat([first, last.filter(last["example"] != first["example"])])
        .sort("pair", "priority", maintain_order=True)
        .filter((pl.col("example").hash() ^ pl.col("pair").hash()).is_first_distinct())
        .group_by(pl.col("pair").set_sorted(), maintain_order=True)
        .agg(examples=pl.col("example").head(EXAMPLES), sources=pl.col("source").head(EXAMPLES))
        .drop("pair")
    )
