"""The scan's job: count how often a corpus pairs each noun with each adjective, by pattern (WebChild, section 2.3)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import polars as pl

from loaders.candidates.templates import ATTRIBUTIVE, COORDINATED, PATTERNS, Matches, is_own, modified
from loaders.candidates.trees import match
from loaders.corpus.english import Kind
from loaders.corpus.lookup import Positions
from loaders.corpus.tagger import tagged
from loaders.corpus.tokens import MARGIN, Mask, Tokens, tidied

EXAMPLES = 3  # snippets kept for each pair
NEGATED = "not: "  # before the name of a pattern that denied its pair
PHRASE_MENTIONS = 5  # a noun phrase that WordNet lacks is kept from this many mentions on
OWN_ROWS = 2_000_000  # rows of phrases and words that WordNet lacks; past this many, a scan forgets the rarest
PART_ROWS = 500_000  # rows that are worked on at a time
SKETCH_BITS = 64
_FULL_SKETCH = 60  # bits: a sketch with this many set no longer tells how many sentences there were
_SAMPLE_STEP = 100  # one row in so many is read to choose the parts
_KEY = ["noun", "adjective", "pattern", "negated", "view", "misread"]
_PAIR = ["noun", "adjective"]


@dataclass(frozen=True)
class CountCandidates:
    """Counts have a row for each `noun`, `adjective`, `pattern`, `negated` and `view`.

    `phrase` marks a noun of two words that WordNet lacks, and `own` any row with something that it lacks.
    `misread` marks what a long n-gram shows that shorter ones get wrong. `sentences` is a sketch of the distinct
    sentences behind the `count`: each sets one of its bits. Where documents are in groups, further rows give the
    part of each count that is in each `group`, and the rows of the totals have a null there.
    """

    snippets: bool = True
    own_adjectives: bool = False  # whether adjectives that WordNet lacks are counted, as its nouns always are

    @property
    def key(self) -> str:
        return repr(self)

    def count(self, tokens: Tokens) -> pl.DataFrame:
        t = tagged(self._promising(tokens))
        counts = self._counts(t, match(t))
        # Only a 4-gram or longer has room for a preposition before a statement.
        if t.view is None or t.head is not None or np.diff(t.where(Kind.EDGE)).max() <= 4:
            return counts
        return pl.concat([counts, self._counts(*_misread(t)).with_columns(misread=True)])

    def _promising(self, t: Tokens) -> Tokens:
        """The tokens without the n-grams in which no word could be an adjective, which are most."""
        if t.view is None or t.head is not None:
            return t
        starts = np.r_[0, t.where(Kind.EDGE)[:-1] + 1]  # an n-gram ends with its edge
        possible = t.mask(Kind.PROPERTY) | (t.ids == 0) & self.own_adjectives
        useless = ~np.logical_or.reduceat(possible, starts).repeat(np.diff(starts, append=len(possible)))
        useless[:MARGIN] = useless[-MARGIN:] = False
        return t.without(np.flatnonzero(useless))

    def _counts(self, t: Tokens, found: Matches) -> pl.DataFrame:
        """A row for each match, and a second under its phrase where the noun is the head of one."""
        found = found[self.own_adjectives | ~t.is_own(found.adjective, "adjective")]
        first, last = np.minimum(found.noun, found.adjective), np.maximum(found.noun, found.adjective)
        counts = pl.DataFrame(
            {
                "noun": t.words(found.noun, "noun"),
                "adjective": t.words(found.adjective, "adjective"),
                "pattern": found.pattern.astype(np.uint8),
                "negated": found.negated,
                "view": t.views(first),
                "own": is_own(t, found),
                "count": t.counts(first),
                "sentences": np.uint64(1) << t.sentence_hash(first) % SKETCH_BITS,
            }
        ).with_columns(misread=False, phrase=False)
        if t.groups is not None and t.document is not None:
            counts = counts.with_columns(group=t.groups.gather(t.document[first]))
        if self.snippets:
            snippets = tidied(t.snippets(first, last))
            counts = counts.with_columns(first_snippet=snippets, last_snippet=snippets)
        in_phrase = modified(t, found.noun)
        phrases = _as_phrases(t, counts.filter(in_phrase), found.noun[in_phrase])
        is_word = pl.col("noun").str.contains(r"\p{L}.*\p{L}") & pl.col("adjective").is_not_null()
        counts = pl.concat([counts, phrases]).filter(is_word)
        if not _grouping(counts):
            return counts
        in_groups = counts.drop_nulls("group").drop("^.*_snippet$")
        return pl.concat([counts.with_columns(group=pl.lit(None, pl.String)), in_groups], how="diagonal")

    def merge(self, counts: pl.DataFrame) -> pl.DataFrame:
        merged = _added(counts)
        if merged["own"].sum() <= OWN_ROWS:
            return merged
        # A count of n-grams is far larger than one of text, so each is ranked among its like.
        mentions = pl.col("count").sum().over("noun", pl.col("view") > 0)
        rank = mentions.rank("max", descending=True).over("own", pl.col("view") > 0)
        return merged.filter(~pl.col("own") | (rank <= OWN_ROWS // 2))


def _as_phrases(t: Tokens, counts: pl.DataFrame, head: Positions) -> pl.DataFrame:
    """The same rows, with the word before each head as part of the noun."""
    known: Mask = t.ids[head - 1] != 0
    modifier = t.vocabulary.forms(pl.Series(t.ids[head - 1])).zip_with(pl.Series(known), t.words(head - 1, "noun"))
    return counts.with_columns(noun=modifier + " " + counts["noun"], phrase=True, own=True)


def _added(counts: pl.DataFrame) -> pl.DataFrame:
    """The counts with one row for each key."""
    totals = [
        pl.col("^(count|files)$").sum(),
        pl.col("own", "phrase").all(),
        pl.col("sentences").bitwise_or(),
        pl.col("^first_.*$").first(),
        pl.col("^last_.*$").last(),
    ]
    key = [*_KEY, *_grouping(counts)]
    return pl.concat(part.group_by(key).agg(totals).select(counts.columns) for part in _by_noun(counts))


def _grouping(counts: pl.DataFrame) -> list[str]:
    return ["group"] if "group" in counts.columns else []


def _by_noun(counts: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """The rows in parts, by ascending ranges of nouns. Working on a part at a time takes little memory."""
    step = PART_ROWS // _SAMPLE_STEP
    cuts = counts["noun"].gather_every(_SAMPLE_STEP).sort()[step::step].unique(maintain_order=True)
    part_of = cuts.search_sorted(counts["noun"], side="right")
    for part in range(len(cuts) + 1):
        yield counts.filter(part_of == part)


def _misread(t: Tokens) -> tuple[Tokens, Matches]:
    """What shorter n-grams wrongly state: `in the cup is cold` shows that `cup is cold` is not of a cup."""
    noun = t.skip(t.where(Kind.LINKING) - 1, Kind.ADVERB | Kind.AUXILIARY, 2, -1)
    before = t.skip(t.skip(noun - 1, Kind.ADJECTIVE | Kind.NOUN, 2, -1), Kind.DETERMINER, 2, -1)
    governed = t.has(noun, Kind.NOUN) & t.has(before, Kind.PREPOSITION) & ~t.has(before, Kind.OPENER)
    ids = t.ids.copy()
    ids[before[governed]] = t.vocabulary.id("<edge>")
    cut = replace(t, ids=ids)
    found = match(cut)
    return cut, found[np.isin(found.noun, noun[governed]) & (found.noun < found.adjective)]


def candidates(counts: pl.DataFrame) -> pl.DataFrame:
    """One row for each `noun` and `adjective` in a scan's counts, in their order.

    `count` is how often it was stated and `negated` how often denied. `patterns`, `counts` and `mentions` are
    parallel lists. Mentions are distinct sentences, plus n-gram counts in units of the smallest one, which is
    the table's cut-off; `ngrams` is the part that n-grams gave. `examples` and `sources` are parallel too, and so
    are `groups`, `group_counts` and `group_negated`, which are there if the counts have groups.
    """
    cutoff = counts.select(pl.col("count").filter(pl.col("view") > 0, ~pl.col("misread")).min()).item() or 1
    return pl.concat(_candidates(part, cutoff) for part in _by_noun(counts))


def _candidates(counts: pl.DataFrame, cutoff: int) -> pl.DataFrame:
    rows = _mentions(counts, cutoff)
    if not _grouping(counts):
        return _pairs(rows)
    count, negated = pl.col("count"), pl.col("negated")
    in_groups = (
        rows.drop_nulls("group")
        .group_by(*_PAIR, "group")
        .agg(stated=(count * ~negated).sum(), denied=(count * negated).sum())
        .sort("group")
        .group_by(_PAIR)
        .agg(groups="group", group_counts="stated", group_negated="denied")
    )
    found = _pairs(rows.filter(pl.col("group").is_null())).join(in_groups, _PAIR, "left", maintain_order="left")
    return found.with_columns(pl.col("groups", "group_counts", "group_negated").fill_null([]))


def _pairs(rows: pl.DataFrame) -> pl.DataFrame:
    """One row for each pair, from one for each of its patterns in text and in n-grams."""
    count, stated = pl.col("count"), ~pl.col("negated")
    frequent = pl.col("mentions").sum().over("noun").round(1) >= PHRASE_MENTIONS
    rows = rows.filter(~pl.col("phrase") | frequent)
    # Statements before denials, and the later, more specific patterns first; the sort keeps text before n-grams.
    rows = rows.with_columns(rank=pl.col("negated") * len(PATTERNS) + (len(PATTERNS) - 1 - pl.col("pattern")))
    rows = rows.sort(*_PAIR, "rank", maintain_order=True).with_columns(pair=pl.struct(_PAIR).rle_id().set_sorted())
    names = pl.Series([*PATTERNS[::-1], *(NEGATED + name for name in PATTERNS[::-1])])
    found = (
        rows.group_by(pl.struct("pair", "rank").rle_id().set_sorted().alias("run"), maintain_order=True)
        .agg(
            pl.col("pair", *_PAIR, "rank", "negated").first(),
            pl.col("count", "mentions", "ngrams").sum(),
            pl.col("files").max(),
        )
        .with_columns(
            pl.col("pair").set_sorted(),
            name=pl.lit(names).gather("rank"),
            stated=count * stated,
            denied=count * ~stated,
            ngrams=pl.col("ngrams") * stated,
        )
        .group_by("pair", maintain_order=True)
        .agg(
            pl.col(_PAIR).first(),
            count=pl.col("stated").sum(),
            negated=pl.col("denied").sum(),
            patterns="name",
            counts="count",
            mentions="mentions",
            ngrams=pl.col("ngrams").sum(),
            files=pl.col("files").max(),
        )
        .drop("pair")
    )
    return found.hstack(_examples(rows)) if "first_snippet" in rows.columns else found


def _mentions(counts: pl.DataFrame, cutoff: int) -> pl.DataFrame:
    """The counts in text, then those in n-grams, each with its `mentions` and the part of them that is `ngrams`."""
    return pl.concat([_in_text(counts), _in_ngrams(counts, cutoff)])


def _in_text(counts: pl.DataFrame) -> pl.DataFrame:
    """The counts in running text. Linear counting (Whang et al. 1990) says how many sentences were distinct."""
    count, bits = pl.col("count"), pl.col("sentences").bitwise_count_ones()
    distinct = pl.min_horizontal(count, (-SKETCH_BITS * (1 - bits / SKETCH_BITS).log()).round())
    mentions = pl.when(bits < _FULL_SKETCH).then(distinct).otherwise(count)
    return counts.filter(pl.col("view") == 0).with_columns(mentions=mentions, ngrams=pl.lit(0.0))


def _in_ngrams(counts: pl.DataFrame, cutoff: int) -> pl.DataFrame:
    """The largest view of each count, less what longer n-grams show to be misread."""
    count, key = pl.col("count"), [*_PAIR, "pattern", "negated", *_grouping(counts)]
    rows = counts.filter(pl.col("view") > 0)
    misread = rows.filter("misread").group_by(key).agg(wrong=count.max())
    units = (count / cutoff).round(1)
    return (
        rows.filter(~pl.col("misread"))
        .sort("count", "view", descending=[True, False])
        .unique(key, keep="first")
        .join(misread, key, "left", nulls_equal=True)
        .with_columns(count - pl.col("wrong").fill_null(0))
        .filter(count > 0)
        .drop("wrong")
        .with_columns(mentions=units, ngrams=units)
    )


def _examples(rows: pl.DataFrame) -> pl.DataFrame:
    """A few distinct snippets for each pair: text before n-grams, and statements before attributive adjectives."""
    attributive = pl.col("pattern").is_in([PATTERNS.index(ATTRIBUTIVE), PATTERNS.index(COORDINATED)])
    priority = (pl.col("view") > 0).cast(pl.UInt8) * 2 + attributive
    first, last = (
        rows.select("pair", priority=priority, example=f"{end}_snippet", source=f"{end}_source")
        for end in ("first", "last")
    )
    return (
        pl.concat([first, last.filter(last["example"] != first["example"])])
        .sort("pair", "priority", maintain_order=True)
        .filter(pl.struct("pair", pl.col("example").hash()).is_first_distinct())
        .group_by(pl.col("pair").set_sorted(), maintain_order=True)
        .agg(examples=pl.col("example").head(EXAMPLES), sources=pl.col("source").head(EXAMPLES))
        .drop("pair")
    )
