"""A thing is not commonly both heavy and light: of two opposite values, the weaker gives way."""

import numpy as np
import polars as pl
from scipy import sparse

from kg.properties.scores import KEY
from loaders.support.matrices import Matrix, cells, symmetric
from loaders.wordnet.inventory import inventory

MIXING = "hasColor"  # Black and white are antonyms, but a zebra is both.


def antonyms() -> Matrix:
    """Return adjectives x adjectives: 1 from a sense to its antonym, and from a satellite to its head's, both ways."""
    side = inventory("a")
    direct = symmetric(side.pointers("ANTONYM"))
    heads = sparse.diags_array(side.synsets["satellite"].to_numpy().astype(np.float32)) @ side.pointers("SIMILAR_TO")
    return symmetric(Matrix((direct + heads @ direct).minimum(1)))


def contested(rows: pl.DataFrame) -> pl.DataFrame:
    """Return the rows with each unlabelled `score` p that is below its opposite's q changed to p(1-q)/(1-pq).

    That is the chance that it is right, given that they are not both right.
    """
    opposed = antonyms()
    pairs = rows.select(*KEY, "score").filter(pl.col("relation") != MIXING, opposed.sum(axis=1)[rows["adjective"]] > 0)
    likely = pairs.filter(pl.col("score") >= 0.5).select("relation", "noun", other="adjective", rival="score")
    pairs = pairs.join(likely, ["relation", "noun"]).filter(pl.col("rival") > pl.col("score"))
    rivals = pairs.filter(cells(opposed, pairs["adjective"], pairs["other"]) > 0).group_by(KEY).agg(pl.max("rival"))
    own, rival = pl.col("score"), pl.col("rival")
    loses = rival.is_not_null() & pl.col("label").is_null()
    rows = rows.join(rivals, KEY, "left", maintain_order="left")
    return rows.with_columns(own * pl.when(loses).then((1 - rival) / (1 - own * rival)).otherwise(1)).drop("rival")
