"""One pair of senses for each pair of words that the corpus says."""

from collections.abc import Mapping

import polars as pl

from kg.common.named import senses_of
from kg.properties.said.words import heads
from loaders.wordnet.database import wordnet
from loaders.wordnet.inventory import inventory

ENDS = ["noun", "adjective"]


def likeliest(candidates: pl.DataFrame, readings: pl.DataFrame) -> pl.DataFrame:
    """Return for each `noun` and `adjective` among the candidates the `_synset` and `_share` of each, and `suits`.

    The adjective's sense is chosen first, since it decides the relation, and then the noun's best sense with it.
    """
    shares = {f"{end}_share": pl.sum("share").over("candidate", end) for end in ENDS}
    best = readings.with_columns(**shares).sort("candidate", "adjective_share", "share", maintain_order=True)
    best = best.filter(pl.col("candidate").is_last_distinct())
    synsets = {f"{end}_synset": inventory(end[0]).senses.gather(best[end]) for end in ENDS}
    return candidates.select(ENDS)[best["candidate"]].hstack(best.select(*shares, "suits", **synsets))


def with_senses(pairs: pl.DataFrame, chosen: pl.DataFrame, kinds: Mapping[str, str]) -> pl.DataFrame:
    """Add to the `frequent` pairs the columns of `chosen`, which `likeliest` gives, and `hypernym`.

    A noun that WordNet lacks is read as its head, and its `hypernym` is the sense that the head most often has then,
    unless the user's `kinds` give it one. Beside a word without senses, a word takes its usual sense in this
    corpus. A word that WordNet lacks has no `_synset`.
    """
    given = {noun: senses_of(kind, "n")[0] for noun, kind in kinds.items()}
    head = pl.col("noun").replace(heads(pairs.filter("own_noun")["noun"].unique()))
    rows = pairs.with_columns(word="noun", noun=head).join(chosen, ENDS, "left", maintain_order="left")
    for end in ENDS:
        usual = pl.concat([_commonest(rows, end, f"{end}_synset"), _first_senses(end)], how="vertical_relaxed")
        rows = rows.join(usual.unique(end, keep="first"), end, "left", maintain_order="left")
        rows = rows.with_columns(pl.coalesce(f"{end}_synset", "usual"), pl.coalesce(f"{end}_share", "usual_share"))
        rows = rows.drop("usual", "usual_share")
    rows = rows.drop("noun").rename({"word": "noun"})
    hypernyms = dict(_commonest(rows.filter("own_noun"), "noun", "noun_synset").select("noun", "usual").rows()) | given
    return rows.with_columns(
        pl.when(~pl.col("own_noun")).then("noun_synset"),
        hypernym=pl.col("noun").replace_strict(hypernyms, default=None, return_dtype=pl.String),
    )


def _commonest(rows: pl.DataFrame, word: str, synset: str) -> pl.DataFrame:
    """Return each `word` with its `usual` synset, and the `usual_share` of the word's pairs that have it."""
    counts = rows.drop_nulls(synset).group_by(word, usual=synset).agg(usual_share=pl.col("heard").sqrt().sum().round(3))
    counts = counts.with_columns(pl.col("usual_share") / pl.sum("usual_share").over(word))
    return counts.sort("usual_share", "usual").unique(word, keep="last")


def _first_senses(end: str) -> pl.DataFrame:
    """Return the same for all of WordNet's words by their first senses, names such as `WiFi` among them."""
    senses = wordnet().senses.filter(pos=end[0]).sort("proper", "number", maintain_order=True)
    return senses.group_by(pl.col("word").alias(end)).agg(usual=pl.first("synset"), usual_share=1 / pl.len())
