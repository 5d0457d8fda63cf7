"""A thing is not commonly both heavy and light: of two opposite values, the weaker gives way."""

import numpy as np
import polars as pl
from scipy import sparse

from kg.properties.scores import KEY
from loaders.support.matrices import Matrix, symmetric
from loaders.wordnet.inventory import inventory

MIXING = "hasColor"  # Black and white are antonyms, but a zebra is both.


def antonyms() -> Matrix:
    """Return adjectives x adjectives: 1 from a sense to its antonym, and from a satellite to its head's, both ways."""
    side = inventory("a")
    direct = symmetric(side.pointers("ANTONYM"))
    heads = sparse.diags_array(side.synsets["satellite"].to_numpy().astype(np.float32)) @ side.pointers("SIMILAR_TO")
    return symmetric(Matrix((direct + heads @ direct).minimum(1)))


def opposites(synset: str) -> list[str]:
    """Return the synsets that are opposite to an adjective synset."""
    senses = inventory("a").senses
    return senses.filter((senses == synset).to_numpy() @ antonyms() > 0).to_list()


def contested(rows: pl.DataFrame) -> pl.DataFrame:
    """Return the rows with each unlabelled `score` p that is below its opposite's q changed to p(1-q)/(1-pq).

    That is the chance that it is right, given that they are not both right.
    """
    adjective, opposite = antonyms().nonzero()
    likely = rows.filter(pl.col("score") >= 0.5, pl.col("relation") != MIXING)
    rivals = (
        likely.select("relation", "noun", opposite="adjective", rival="score")
        .join(pl.DataFrame({"adjective": adjective, "opposite": opposite}).cast(pl.Int64), "opposite")
        .group_by(KEY)
        .agg(pl.col("rival").max())
    )
    own, rival = pl.col("score"), pl.col("rival")
    loses = (rival > own) & pl.col("label").is_null()
    rows = rows.join(rivals, KEY, "left", maintain_order="left")
    return rows.with_columns(own * pl.when(loses).then((1 - rival) / (1 - own * rival)).otherwise(1)).drop("rival")
