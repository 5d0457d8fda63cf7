"""The WordNet sense of a fact's tail, where the evidence allows."""

import polars as pl

from kg.facts.lexicon import PARTS
from kg.facts.relations import allowed_parts
from kg.facts.words import hypernym_closure
from loaders.meaning.glosses import terms
from loaders.support.matrices import cells, positions
from loaders.wordnet.inventory import inventory


def tail_synsets(facts: pl.DataFrame) -> pl.Series:
    """Return the `tail_synset` of each fact, or null.

    In order, it is the likeliest sense that WordNet links to the head's by the fact's relation; the only sense whose
    gloss has the head; or the tail's only sense.
    """
    relations = facts["relation"].unique()
    parts = [{"relation": relation, "pos": pos} for relation in relations for pos in allowed_parts(relation).tail]
    options = (
        facts.select("relation", "head", "head_synset", "tail")
        .with_row_index("fact")
        .join(pl.DataFrame(parts, {"relation": pl.String, "pos": pl.String}), "relation")
        .join(pl.concat(map(_senses, PARTS)), ["tail", "pos"])
    )
    linked = _linked(options.filter(pos="n")).sort("prior", "synset").unique("fact", keep="last")
    glossed = options.join(terms(), left_on=["synset", "head"], right_on=["synset", "word"], how="semi")
    only = pl.col("fact").is_unique()
    chosen = pl.concat([linked, glossed.filter(only), options.filter(only)]).unique("fact", keep="first")
    every = pl.int_range(len(facts), eager=True)
    return every.replace_strict(chosen["fact"], chosen["synset"], default=None).cast(pl.String).alias("tail_synset")


def _senses(pos: str) -> pl.DataFrame:
    words = inventory(pos)
    tail, synset = words.words.gather(words.links["word"]), words.senses.gather(words.links["sense"])
    return words.links.select("prior", "sense", tail=tail, synset=synset, pos=pl.lit(pos))


def _linked(options: pl.DataFrame) -> pl.DataFrame:
    """Return the options, all nouns, that WordNet links to the head's sense by the relation."""
    nouns, options = inventory("n"), options.drop_nulls("head_synset")
    parts = nouns.pointers("PART_OF")
    links = {"IsA": hypernym_closure(), "PartOf": parts, "HasA": parts.T.tocsr(), "MadeOf": nouns.pointers("MADE_OF")}
    linked = []
    for relation, link in links.items():
        rows = options.filter(relation=relation)
        linked.append(rows.filter(cells(link, positions(rows["head_synset"], nouns.senses), rows["sense"]) > 0))
    return pl.concat(linked)
