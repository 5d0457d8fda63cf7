"""Candidates: how often a corpus pairs each noun with each adjective, by pattern (WebChild, section 2.3)."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from loaders.checkpoints import code, fingerprint
from loaders.corpus.tokens import Tokens
from loaders.corpus.vocabulary import vocabulary
from loaders.patterns import PATTERNS, match

EXAMPLES = 3
NEGATED = "not: "
PHRASE_MENTIONS = 5  # a noun phrase that WordNet lacks is kept from this many mentions on
_ID = 1 << 20  # a pair packs three ids: the modifier of a phrase, the noun and the adjective
_KEY = ["pair", "pattern", "negated", "view"]


@dataclass(frozen=True)
class CountCandidates:
    """The scan's job. `sentences` is a 64-bit sketch of the distinct sentences behind a count."""

    snippets: bool = True

    @property
    def key(self) -> str:
        return fingerprint(self, code("loaders", "patterns.py", "candidates.py"))

    def count(self, tokens: Tokens) -> pl.DataFrame:
        found = match(tokens)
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
        return counts.group_by(_KEY).agg(
            pl.col("^(count|files)$").sum(),
            pl.col("sentences").bitwise_or(),
            pl.col("^first_.*$").first(),
            pl.col("^last_.*$").last(),
        )


def candidates(counts: pl.DataFrame) -> pl.DataFrame:
    """One row for each pair in a scan's counts.

    `count` is how often it was stated and `negated` how often denied. `patterns`, `counts` and `mentions` are
    parallel lists. Mentions are distinct sentences, plus n-gram counts in units of the smallest one, which is
    the table's cut-off; `ngrams` is the part that n-grams gave. `examples` and `sources` are parallel too.
    """
    count, in_text, stated = pl.col("count"), pl.col("view") == 0, ~pl.col("negated")
    cutoff = counts.filter(~in_text)["count"].min() or 1
    bits = pl.col("sentences").bitwise_count_ones()
    distinct = (
        pl.when(bits < 60)
        .then(pl.min_horizontal(count, (-64 * (1 - bits / 64).log()).round()))
        .otherwise(count)
    )
    by_pattern = (
        counts.lazy()
        .sort("pair", "negated", "pattern", "count", "view", descending=[False, False, True, True, False])
        .unique(["pair", "pattern", "negated", in_text], keep="first", maintain_order=True)
        .with_columns(
            mentions=pl.when(in_text).then(distinct).otherwise((count / cutoff).round(1)),
            ngrams=pl.when(in_text).then(0).otherwise((count / cutoff).round(1)),
        )
    )
    name = pl.col("pattern").replace_strict(dict(enumerate(PATTERNS)))
    pairs = (
        by_pattern.group_by("pair", "negated", "pattern", maintain_order=True)
        .agg(pl.col("count", "mentions", "ngrams").sum(), pl.col("files").max())
        .with_columns(
            name=pl.when(stated).then(name).otherwise(NEGATED + name),
            **{"stated": count * stated, "denied": count * ~stated, "ngrams": pl.col("ngrams") * stated},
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
        .filter(
            (pl.col("pair") < 1 << 40)
            | (pl.col("mentions").list.sum().sum().over(pl.col("pair") // _ID) >= PHRASE_MENTIONS)
        )
    )
    if "first_snippet" in counts.columns:
        pairs = pairs.join(_examples(by_pattern), "pair", "left", maintain_order="left")
    found, words = pairs.collect(), vocabulary()
    modifier, noun, adjective = (words.forms(found["pair"] // _ID**place % _ID) for place in (2, 1, 0))
    noun = pl.when(pl.col("pair") < 1 << 40).then(noun).otherwise(modifier + " " + noun)
    return found.select(noun.alias("noun"), adjective.alias("adjective"), pl.exclude("pair")).unique(
        ["noun", "adjective"], keep="first", maintain_order=True
    )


def _examples(by_pattern: pl.LazyFrame) -> pl.LazyFrame:
    """A few distinct snippets for each pair: running text before n-grams, and statements before mentions."""
    ends = [
        by_pattern.select("pair", "view", "pattern", example=f"{end}_snippet", source=f"{end}_source")
        for end in ("first", "last")
    ]
    return (
        pl.concat(ends)
        .sort(pl.col("view") > 0, pl.col("pattern") < 2, maintain_order=True)
        .unique(["pair", "example"], keep="first", maintain_order=True)
        .group_by("pair")
        .agg(examples=pl.col("example").head(EXAMPLES), sources=pl.col("source").head(EXAMPLES))
    )
