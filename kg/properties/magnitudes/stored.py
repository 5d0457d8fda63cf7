"""Magnitudes as properties of WordNet's noun nodes. See docs/graph-model.md."""

import polars as pl

from cypher.store.draft import Draft
from kg.common.quantities import SI
from kg.labels import shipped
from kg.properties.magnitudes.parameters import PHYSICAL
from loaders.wordnet.inventory import inventory

NOUN = ("Noun", "id")
SCHEMA = {"noun": str, "quantity": str, "labelled": bool, "value": float, "low": float, "high": float}


def write_magnitudes(draft: Draft, magnitudes: pl.DataFrame | None) -> int:
    """Make the stored magnitudes equal to these, or take them away, and return how many nouns have one."""
    rows = pl.DataFrame(schema=SCHEMA) if magnitudes is None else magnitudes
    for quantity, unit in SI.items():
        key = f"{quantity}_{unit}"
        columns = {key: pl.col("value"), f"{key}_low": pl.col("low"), f"{key}_high": pl.col("high")}
        columns[f"{key}_inferred"] = ~pl.col("labelled")
        draft.annotate(NOUN, key, rows.filter(quantity=quantity).select(id="noun", **columns))
    later = likeliest_senses(rows["noun"]).filter(pl.col("number") > 1)
    draft.annotate(NOUN, "likeliest_for", later.group_by("id").agg(likeliest_for=pl.col("word").sort()))
    return rows["noun"].n_unique()


def likeliest_senses(sized: pl.Series) -> pl.DataFrame:
    """Return the `id` and `number` of the likeliest physical sense of each `word` that has a `sized` sense.

    That is its label in kg/labels/pictured.tsv. Otherwise it is the word's first sense if that is physical, even a
    material without a size. Otherwise it is the first that has a size, where people and places come last, since
    such senses are mostly figures of speech.
    """
    nouns = inventory("n")
    senses = nouns.synsets.select("id", "lexname")[nouns.links["sense"]]
    senses = senses.with_columns(nouns.links["number"], word=nouns.words.gather(nouns.links["word"]))
    labels = shipped("pictured").select("word", id="noun_synset", labelled=True)
    senses = senses.join(labels, ["word", "id"], "left").with_columns(sized=pl.col("id").is_in(sized.implode()))
    preferences = [
        pl.col("labelled").is_not_null(),
        (pl.col("number") == 1) & (pl.col("sized") | pl.col("lexname").is_in([*PHYSICAL, "noun.substance"])),
        pl.col("sized"),
        ~pl.col("lexname").is_in(["noun.person", "noun.location"]),
        -pl.col("number").cast(pl.Int64),
    ]
    ranked = senses.filter(pl.col("sized").any().over("word")).sort(preferences, descending=True)
    return ranked.unique("word", keep="first").select("word", "id", "number").sort("word")
