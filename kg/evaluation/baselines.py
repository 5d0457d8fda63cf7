"""The paper's method and its baselines (WebChild, section 6), run on a knowledge base's stored evidence."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from kg.common.stages import Stages
from kg.evaluation.labels import Labels
from kg.properties import paper
from kg.properties.acceptance import accept
from kg.properties.paper.ranges import cued_senses, score_ranges
from kg.properties.range_seeds import owners
from kg.properties.scores import verdicts
from kg.properties.settings import Settings
from kg.properties.subgraphs import Subgraphs
from loaders.support.matrices import matrix

Named = Iterator[tuple[str, pl.DataFrame]]


def range_baselines(graphs: Subgraphs, settings: Settings) -> Named:
    """Yield each method's name with its verdicts on adjective senses."""
    yield "paper", score_ranges(graphs, settings)
    yield from _from_wordnet(graphs, settings)


def _from_wordnet(graphs: Subgraphs, settings: Settings) -> Named:
    side, relations = graphs.adjectives, settings.schema.relations
    links = side.net.links("ATTRIBUTE")
    label = links["target"].replace_strict(owners(side, relations), default=None, return_dtype=pl.String)
    attributes = matrix(links["source"], side.senses, label, pl.Series(settings.relation_names)).toarray()
    step = side.pointers("SIMILAR_TO", "ANTONYM", "DERIVED_FROM")
    expanded = attributes + step @ (attributes + step @ attributes)
    for name, members in (
        ("attributes", attributes),
        ("expanded attributes", expanded),
        ("glosses", cued_senses(graphs, relations).astype(np.float32)),
    ):
        yield name, verdicts(members.clip(0, 1), side.senses, settings.relation_names)


def assertion_baselines(graphs: Subgraphs, settings: Settings, labels: Labels) -> Named:
    """Yield each method's name with its verdicts on the labelled pairs of senses.

    The counting baselines accept a candidate if its adjective is in their range.
    """
    published = paper.populate(graphs, settings, Stages())
    wanted = labels.readings.select("noun", "adjective").unique()
    said = graphs.candidates.filter(pl.col("count") > 0).select("n", "a", score=1 - 1 / (1 + np.log1p(pl.col("count"))))
    for side, word, name in ((graphs.nouns, "n", "noun"), (graphs.adjectives, "a", "adjective")):
        sense, first = side.senses.gather(side.links["sense"]), pl.col("number") == 1
        senses = side.links.select(pl.col("word").alias(word), sense.alias(name), first.alias(f"first {name}"))
        said = said.join(senses.filter(pl.col(name).is_in(wanted[name].implode())), word)

    def within(pairs: pl.DataFrame, members: pl.DataFrame) -> pl.DataFrame:
        values = members.filter("accepted").select("relation", "accepted", adjective="synset", fit="score")
        return pairs.join(values, "adjective")

    yield "paper", accept(published, settings).assertions
    for name, members in _from_wordnet(graphs, settings):
        yield name, within(said, members)
    yield "most frequent sense", within(said.filter("first noun", "first adjective"), published.ranges)
    domains = published.domains.filter("accepted").select("relation", "score", noun="synset")
    yield (
        "independence",
        within(wanted, published.ranges)
        .join(domains, ["relation", "noun"])
        .with_columns(pl.col("score") * pl.col("fit")),
    )
