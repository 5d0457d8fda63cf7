"""Domain population (WebChild, section 4): the noun senses that each relation applies to."""

import numpy as np
import polars as pl

from kg.mad import mad
from kg.properties.parameters import DOMAIN_RIVAL, DOMAIN_SPREADING, MERELY_POSSIBLE, SURE_MEANINGFUL
from kg.properties.scores import verdicts
from kg.properties.subgraphs import Subgraphs
from loaders.support.matrices import positions


def score_domains(graphs: Subgraphs, assertions: pl.DataFrame, relations: list[str]) -> pl.DataFrame:
    """Return the `verdicts` on noun senses, by MAD over the noun graph.

    A noun's seed for a relation grows with each value that is surely meaningful for it, and most with typical ones
    that the corpus often states. So ice and fire lead the domain of temperature. A noun that names an attribute gets
    no seed: cruelty is cruel, but has no temperament.
    """
    bearer = (graphs.nouns.synsets["lexname"] != "noun.attribute").gather(assertions["noun"])
    sure = assertions.filter(bearer, pl.col("meaningful") >= SURE_MEANINGFUL)
    stated = pl.col("mentions").log1p() * pl.col("lift").clip(0)
    support = sure.select(MERELY_POSSIBLE + pl.col("score") * (1 + stated)).to_series().to_numpy()
    seeds = np.zeros((len(graphs.nouns.senses), len(relations) + 1))
    np.add.at(seeds, (sure["noun"].to_numpy(), positions(sure["relation"], pl.Series(relations))), support)
    seeds = np.log1p(seeds)
    seeds[assertions["noun"].unique(), -1] = DOMAIN_RIVAL
    result = mad(graphs.noun_graph, seeds, DOMAIN_SPREADING)
    own, against = result.scores[:, :-1], result.scores[:, -1] + result.dummy
    rows = verdicts((own / (own + against[:, None])).astype(np.float32), graphs.nouns.senses, relations)
    # Any corpus moves the third decimal of nearly every noun, which would all have to be written.
    return rows.with_columns((pl.col("score") * 100).round(6).ceil().truediv(100).round(2))
