"""The word that people use for a sense, which need not be the first that WordNet lists: `tart`, not `lemony`."""

from functools import cache

import polars as pl

from loaders.support.checkpoints import cached_table, code_fingerprint
from loaders.wordnet.database import wordnet

TAG = 3  # the uses in glosses that a sense's tag in SemCor is worth
LEAD = 2  # how many times as used as a sense's first lemma another must be, to take its place
CHANCE = 1  # the uses that say nothing: a gloss may just name its own synonym
WARINESS = 1.5  # the power of a sense's share of its word: a common word in a rare sense would be misunderstood


@cache
def usual_words() -> pl.DataFrame:
    """Return the `id` and usual `word` of every synset, in lower case.

    That is the lemma which is most used in this sense, by its tags and by its share of the word's uses in all glosses.
    """
    return cached_table(f"usual-words-{code_fingerprint('loaders')}", _usual_words)


def _usual_words() -> pl.DataFrame:
    net = wordnet()
    texts = pl.concat([net.synsets["gloss"], net.synsets["examples"].explode().drop_nulls()])
    uses = texts.str.to_lowercase().str.extract_all(r"[a-z]+(?:-[a-z]+)*").explode().drop_nulls().value_counts()
    firsts = net.synsets.select(synset="id", first=pl.col("lemmas").list.first().str.to_lowercase())
    tags = pl.col("tagged") + 1 / pl.col("number")
    share = tags / tags.sum().over("word")
    in_glosses = (pl.col("word").replace_strict(*uses, default=0).cast(pl.Int64) - CHANCE).clip(0)
    used, word = TAG * pl.col("tagged") + in_glosses * share**WARINESS, pl.col("word")
    merit = pl.when(word == pl.col("first")).then(LEAD * used + CHANCE).otherwise(used * word.str.contains("[a-z]"))
    ranked = net.senses.join(firsts, "synset").sort("synset", merit, "word")
    return ranked.unique("synset", keep="last", maintain_order=True).select("word", id="synset")
