"""The paper's method and its baselines (WebChild, section 6), run on a knowledge base's stored evidence."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from kg.evaluation.labels import Labels
from kg.properties.population import verdicts
from kg.properties.range_seeds import cued_senses, owners
from kg.properties.stages import Stages
from loaders.support.matrices import matrix

Named = Iterator[tuple[str, pl.DataFrame]]


def range_baselines(paper: Stages) -> Named:
    """Verdicts on adjective senses."""
    side, relations = paper.graphs.adjectives, paper.settings.schema.relations
    links = side.net.links("ATTRIBUTE")
    label = links["target"].replace_strict(owners(side, relations), default=None, return_dtype=pl.String)
    attributes = matrix(links["source"], side.senses, label, pl.Series(paper.relations)).toarray()
    step = side.pointers("SIMILAR_TO", "ANTONYM", "DERIVED_FROM")
    expanded = attributes + step @ (attributes + step @ attributes)
    yield "paper", paper.ranges
    for name, members in (
        ("attributes", attributes),
        ("expanded attributes", expanded),
        ("glosses", cued_senses(paper.graphs, relations)),
    ):
        yield name, verdicts(members.clip(0, 1), side.senses, paper.relations)


def assertion_baselines(paper: Stages, labels: Labels) -> Named:
    """Verdicts on the labelled pairs of senses. The counting baselines accept a candidate if its adjective fits."""
    graphs, wanted = paper.graphs, labels.readings.select("noun", "adjective").unique()
    said = graphs.candidates.filter(pl.col("count") > 0).select("n", "a", score=1 - 1 / (1 + np.log1p(pl.col("count"))))
    for side, word, name in ((graphs.nouns, "n", "noun"), (graphs.adjectives, "a", "adjective")):
        sense, first = side.senses.gather(side.links["sense"]), pl.col("number") == 1
        senses = side.links.select(pl.col("word").alias(word), sense.alias(name), first.alias(f"first {name}"))
        said = said.join(senses.filter(pl.col(name).is_in(wanted[name].implode())), word)

    def within(pairs: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
        values = members.filter("accepted").select("relation", "accepted", adjective="synset", fit="score")
        return pairs.join(values, "adjective")

    yield "paper", paper.assertions
    for name, members in range_baselines(paper):
        if name != "paper":
            yield name, within(said, members)
    yield "most frequent sense", within(said.filter("first noun", "first adjective"), paper.ranges)
    domains = paper.domains.filter("accepted").select("relation", "score", noun="synset")
    yield (
        "independence",
        within(wanted, paper.ranges).join(domains, ["relation", "noun"]).with_columns(pl.col("score") * pl.col("fit")),
    )
