"""All the facts of one relation that the critic judges, and what is known around them."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy.special import expit

from kg.facts import parameters
from kg.facts.critic.inference import SeedRegression, inferred_pairs
from kg.facts.critic.nouns import Nouns
from kg.facts.critic.statements import PAIR, from_glosses, with_senses
from kg.facts.relations import GLOSS_CUES
from loaders.support.matrices import Floats, Indices, Matrix, positions
from loaders.wordnet.inventory import inventory

SENSE_AND_TAIL = ["sense", "tail"]


@dataclass(frozen=True)
class Sources:
    """What is known of a relation. Each frame has a `tail`, and a `head` or its `sense`."""

    text: pl.DataFrame  # Algorithm 1's candidates, with their features.
    given: pl.DataFrame  # The user's or WordNet's seeds, with their `weight`.
    shipped: pl.DataFrame  # The shipped seeds.


@dataclass(frozen=True)
class Proposals:
    relation: str
    rows: pl.DataFrame  # Each fact, its `sense` or null, its `origin`, and all that the sources say of it.
    tails: pl.Series  # The columns of the matrices.
    known: dict[str, Matrix]  # (senses, tails): what each source says, from 0 to 1.
    seed_tails: Indices  # The columns that have shipped seeds.
    predicted: Floats  # (the regression's things, seed_tails)


def propose(nouns: Nouns, regression: SeedRegression, relation: str, sources: Sources) -> Proposals:
    """Return the facts that the text, the seeds or the glosses state, and those that similar senses suggest.

    A fact's `origin` is the first of these that has it: seed, text, gloss, inferred. Shipped seeds need no judging.
    """
    stated = sources.text.join(sources.given.select(*PAIR, "weight"), PAIR, "full", coalesce=True).sort(PAIR)
    stated = with_senses(nouns, relation, stated)
    seed_tails = pl.concat([sources.given.filter(pl.col("weight") > 0)["tail"], sources.shipped["tail"]]).to_frame()
    usual = seed_tails.filter(pl.len().over("tail") >= parameters.LEAST_TAIL_SEEDS)["tail"].unique()
    glossed = from_glosses(nouns, relation, usual).drop("concept")
    tails = pl.concat(each["tail"] for each in (stated, glossed, sources.shipped)).unique().sort()

    def by_sense(rows: pl.DataFrame, value: pl.Expr) -> Matrix:
        """Return (senses, tails) with the largest value that any word of the sense has."""
        cells = rows.with_columns(value=value.cast(pl.Float32).fill_nan(None)).select(*SENSE_AND_TAIL, "value")
        cells = cells.drop_nulls().group_by(SENSE_AND_TAIL).max()
        at = cells["sense"].to_numpy(), positions(cells["tail"], tails)
        return Matrix((cells["value"].to_numpy(), at), (len(nouns.words), len(tails)))

    weight, share = pl.col("weight"), pl.col("share")
    known = {
        "text": by_sense(stated, share * expit(stated["trees"].to_numpy())),
        "seeds": by_sense(stated, weight.clip(0, 1) * share),
        "denials": by_sense(stated, (-weight).clip(0, 1) * share),
        "glosses": by_sense(glossed, (1 + pl.col("cued")) / 2),
        "shipped": by_sense(sources.shipped, pl.lit(1)),
    }
    columns = np.unique(known["shipped"].indices).astype(np.int64)
    predicted = regression.predict(known["shipped"][:, columns])

    origin = pl.when(weight > 0).then(pl.lit("seed")).otherwise(pl.lit("text"))
    unstated = [glossed.select(SENSE_AND_TAIL).with_columns(origin=pl.lit("gloss"))]
    if relation in GLOSS_CUES:
        row, column = np.nonzero(predicted >= parameters.LEAST_INFERRED / 2)
        likely = Matrix((predicted[row, column], (regression.things[row], columns[column])), known["text"].shape)
        strength = known["shipped"] + (known["text"] + known["seeds"] + known["glosses"]) / 2
        pairs = inferred_pairs(nouns, likely, strength.minimum(1))
        unstated.append(pairs.with_columns(tail=tails.gather(pairs["tail"]), origin=pl.lit("inferred")))
    others = pl.concat(unstated).unique(SENSE_AND_TAIL, keep="first", maintain_order=True)
    others = others.join(stated, SENSE_AND_TAIL, "anti", maintain_order="left")
    others = others.with_columns(nouns.words.gather(others["sense"]))

    denied = stated.filter(weight < 0)
    rows = pl.concat([stated.with_columns(origin=origin), others], how="diagonal")
    rows = rows.filter(pl.col("head") != pl.col("tail")).join(denied, PAIR, "anti", maintain_order="left")
    for settled in (denied, sources.shipped):
        rows = rows.join(settled, SENSE_AND_TAIL, "anti", maintain_order="left")
    rows = rows.join(glossed, SENSE_AND_TAIL, "left", maintain_order="left")
    rows = rows.with_columns(relation=pl.lit(relation), head_synset=inventory("n").senses.gather(rows["sense"]))
    return Proposals(relation, rows, tails, known, columns, predicted)
