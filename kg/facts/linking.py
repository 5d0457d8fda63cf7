"""The WordNet senses of a fact's head and tail, where the evidence allows."""

import polars as pl

from kg.facts.senses import Senses
from loaders.corpus.vocabulary import vocabulary
from loaders.wordnet.database import wordnet

ENDS = {"head": "tail", "tail": "head"}


def link_senses(facts: pl.DataFrame) -> pl.DataFrame:
    """Replace `head_pos` and `tail_pos` with `head_synset` and `tail_synset`, which may be null.

    In order: the likeliest two senses that WordNet links by the fact's relation; the only sense whose
    gloss has the other word; the word's only sense.
    """
    senses, facts = Senses(wordnet()), facts.with_row_index("fact")
    options = {
        end: facts.select("fact", "relation", word=end, pos=f"{end}_pos", other=other).join(
            senses.table, ["word", "pos"]
        )
        for end, other in ENDS.items()
    }
    pairs = options["head"].join(
        options["tail"].select("fact", pl.col("index", "synset", "weight").name.prefix("tail_")), "fact"
    )
    parts = senses.linked("PART_OF")
    links = {
        "IsA": senses.closure,
        "PartOf": parts,
        "HasA": parts.T.tocsr(),
        "MadeOf": senses.linked("MADE_OF"),
    }
    linked = [pairs.clear()]
    for relation, matrix in links.items():
        if len(rows := pairs.filter(pl.col("index") != pl.col("tail_index"), relation=relation)):
            linked.append(rows.filter(matrix[rows["index"].to_numpy(), rows["tail_index"].to_numpy()] > 0))
    best = (
        pl.concat(linked)
        .sort(pl.col("weight") * pl.col("tail_weight"), "index", "tail_index")
        .unique("fact", keep="last")
    )
    facts = facts.join(best.select("fact", "tail_synset", head_synset="synset"), "fact", "left", maintain_order="left")

    forms = vocabulary().table
    inflections = forms.unpivot(["noun", "verb", "adjective"], index="form", value_name="id").filter(pl.col("id") != 0)
    inflections = inflections.group_by(other=vocabulary().forms(inflections["id"])).agg("form")
    glosses = senses.synsets.select("index", gloss=pl.col("gloss").str.extract_all("[a-z]+"))
    for end, found in options.items():
        mentions = pl.col("gloss").list.set_intersection("form").list.len() > 0
        glossed = found.join(glosses, "index").join(inflections, "other").filter(mentions)
        for sure in (glossed, found):
            only = sure.filter(pl.col("fact").is_unique()).select("fact", "synset")
            facts = facts.join(only, "fact", "left", maintain_order="left")
            facts = facts.with_columns(pl.coalesce(f"{end}_synset", "synset")).drop("synset")
    return facts.drop("fact", "head_pos", "tail_pos")
