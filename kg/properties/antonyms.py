"""A thing is not commonly both heavy and light: of two opposite values, the weaker gives way."""

from functools import cache

import polars as pl
import polars.selectors as cs

from kg.properties.kinship import Kinship
from loaders.wordnet.inventory import inventory

MIXING = "hasColor"  # Black and white are antonyms, but a zebra is both.


@cache
def opposites() -> pl.DataFrame:
    """Each `adjective` sense with each `opposite`."""
    senses = inventory("a").senses
    row, column = Kinship(inventory("a")).antonyms.nonzero()
    return pl.DataFrame({"adjective": senses.gather(row), "opposite": senses.gather(column)})


def contested(rows: pl.DataFrame) -> pl.DataFrame:
    """A score below its opposite's becomes the chance that it is right given that they are not both right."""
    likely = rows.filter(pl.col("score") >= 0.5, pl.col("relation") != MIXING)
    rivals = (
        likely.select("relation", "noun", opposite="adjective", rival="score")
        .join(opposites(), "opposite")
        .group_by("relation", "noun", "adjective")
        .agg(pl.col("rival").max())
    )
    own, rival = pl.col("score"), pl.col("rival")
    factor = pl.when(rival > own).then((1 - rival) / (1 - own * rival)).otherwise(1)
    rows = rows.join(rivals, ["relation", "noun", "adjective"], "left", maintain_order="left")
    return rows.with_columns((cs.by_name("score", "salience", require_all=False) * factor).round(3)).drop("rival")
