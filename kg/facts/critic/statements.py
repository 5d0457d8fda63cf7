"""What the text, the seeds and the glosses state for one relation, by the sense of the head."""

import numpy as np
import polars as pl

from kg.facts import parameters
from kg.facts.critic.glosses import gloss_arguments
from kg.facts.critic.nouns import Nouns
from kg.facts.lexicon import parts_of_speech
from kg.facts.relations import GLOSS_CUES, allowed_parts, vague
from kg.facts.words import hypernym_closure
from loaders.meaning.glosses import terms
from loaders.support.matrices import Floats, Indices, cells, matrix, positions, products, row_products
from loaders.wordnet.inventory import inventory

PAIR = ["head", "tail"]


def with_senses(nouns: Nouns, relation: str, stated: pl.DataFrame) -> pl.DataFrame:
    """Return each `head` and `tail` once for each likely `sense` of the head, with its `prior`, `number` and `share`.

    A head that is a verb, or a phrase that WordNet lacks, has one row with no sense.
    """
    links, words = inventory("n").links, inventory("n").words
    senses = links.select("sense", "prior", "number", head=words.gather(links["word"]))
    if allowed_parts(relation).head != {"n"}:
        usually = parts_of_speech().filter(pl.col("n") >= parameters.MOSTLY_NOUN)
        senses = senses.join(usually, left_on="head", right_on="word", how="semi", maintain_order="left")
    rows = stated.select(PAIR).join(senses, "head", maintain_order="left_right")
    tails = rows["tail"].unique().sort()
    sense, tail = rows["sense"].to_numpy(), positions(rows["tail"], tails)
    fit = row_products(nouns.glosses, nouns.tail_vectors(tails), sense, tail)
    linked = np.any([link > 0 for link in wordnet_links(sense, tail, tails).values()], axis=0)
    odds = rows["prior"].to_numpy() ** parameters.PRIOR_POWER * np.exp(parameters.GLOSS_FIT * fit)
    odds *= np.where(linked, parameters.LINKED_SENSE, 1)
    odds *= np.where(nouns.things[sense] & (relation in GLOSS_CUES), parameters.THING_SENSE, 1)
    share = pl.col("share")
    rows = rows.with_columns(share=odds).with_columns(share / share.sum().over(PAIR))
    rows = rows.filter((share >= parameters.LEAST_SHARE) | (share == share.max().over(PAIR)))
    return stated.join(rows, PAIR, "left", maintain_order="left_right")


def wordnet_links(sense: Indices, tail: Indices, tails: pl.Series) -> dict[str, Floats]:
    """Return how strongly WordNet links each sense to its tail, a position in `tails`, in each of several ways."""
    nouns, closure = inventory("n"), hypernym_closure()
    named = nouns.prior.sqrt().T @ matrix(tails, nouns.words, tails, tails)
    words = tails.to_frame("tail").with_columns(word=pl.col("tail").str.split(" ")).explode("word")
    vocabulary = words["word"].unique().sort()
    in_tail = matrix(
        words["word"], vocabulary, words["tail"], tails, 1 / words.select(pl.len().over("tail")).to_series()
    )
    glosses = matrix(terms()["synset"], nouns.senses, terms()["word"], vocabulary).sign()
    parts = nouns.pointers("PART_OF")
    return {
        "hypernym": products(closure, named.tocsr(), sense, tail),
        "part": products(closure @ parts.T, named.tocsr(), sense, tail),
        "whole": products(closure @ parts, named.tocsr(), sense, tail),
        "material": products(closure @ nouns.pointers("MADE_OF"), named.tocsr(), sense, tail),
        "gloss": cells(glosses @ in_tail, sense, tail),
    }


def from_glosses(nouns: Nouns, relation: str, usual: pl.Series) -> pl.DataFrame:
    """Return the `gloss_arguments` of physical things that may be tails of the relation, one for each sense and tail.

    Such an argument follows one of the relation's cues closely, or is one of its `usual` tails. It is `cued` if it
    follows a cue that says the relation outright, such as `made of`.
    """
    if relation not in GLOSS_CUES:
        return gloss_arguments().clear().with_columns(cued=False)
    rows = gloss_arguments().filter(pl.lit(pl.Series(nouns.things)).gather("sense"))
    rows = rows.filter(~pl.Series(vague(rows["concept"].to_numpy())), pl.col("pos").is_in(allowed_parts(relation).tail))
    cue, near = pl.col("cue").cast(pl.String), pl.col("distance") <= parameters.CUE_REACH
    cues = pl.concat_list(pl.format("{} {}", cue, "pos"), pl.format("{} {} {}", "participle", cue, "pos"))
    cued = (cues.list.set_intersection(GLOSS_CUES[relation]).list.len() > 0) & near & ~pl.col("modifier")
    rows = rows.with_columns(cued=cued).filter(pl.col("cued") | pl.col("tail").is_in(usual.implode()))
    rows = rows.sort("sense", "tail", ~pl.col("cued"), "place", "modifier")
    return rows.unique(["sense", "tail"], keep="first", maintain_order=True)
