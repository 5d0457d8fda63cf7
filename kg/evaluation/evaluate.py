"""A knowledge base's figures on a labelled file, and random samples for people to label."""

import random
from collections.abc import Sequence

import polars as pl

from cypher.graph import Graph, Row
from cypher.queries import fill, quote
from kg.evaluation.baselines import assertion_baselines, range_baselines
from kg.evaluation.labels import ANY_NOUN, Labels
from kg.evaluation.metrics import by_source
from kg.evaluation.unseen import without_own_labels
from kg.properties.stored import built, stored_assertions, stored_ranges, stored_settings
from kg.properties.subgraphs import Subgraphs
from kg.query.snapshot import Snapshot

_SAMPLED = (
    "noun_synsets",
    "adjective_synsets",
    "noun",
    "adjective",
    "noun_gloss",
    "adjective_gloss",
    "score",
    "inferred",
)
SAMPLE_COLUMNS = "noun", "relation", "adjective", "label", *_SAMPLED[4:], *_SAMPLED[:2]


def evaluate(graph: Graph, labels: Labels, baselines: bool = True, unseen: bool = False) -> list[Row]:
    """Return the figures of each method on each source of labels.

    `unseen` adds the default method without kg's own labels of these nouns. That and the baselines take minutes.
    """

    def read() -> list[Row]:
        graphs, paper = Subgraphs(graph), stored_settings(graph, method="paper")
        if labels.of_ranges:
            ranges = [("this build", stored_ranges(graph)), *(range_baselines(graphs, paper) if baselines else ())]
            methods = [
                (name, rows.rename({"synset": "adjective"}).with_columns(noun=pl.lit(ANY_NOUN)))
                for name, rows in ranges
            ]
        else:
            stored = stored_assertions(graph, labels.readings["noun"], labels.readings["adjective"]).drop("label")
            methods = [("this build", stored), *(assertion_baselines(graphs, paper, labels) if baselines else ())]
            if unseen:
                settings = stored_settings(graph, method="mended")
                methods.append(("unseen nouns", without_own_labels(graphs, settings, labels.readings["noun"])))
        return [{"method": name, **row} for name, rows in methods for row in by_source(labels.answered(rows))]

    return graph.consistent(read)


def sample(graph: Graph, size: int, relations: Sequence[str] = (), seed: int = 0) -> list[Row]:
    """Up to `size` random accepted assertions of each relation, with glosses and an empty `label`."""

    def read() -> list[Row]:
        built(graph)
        store, drawn = Snapshot(graph), []
        for relation in store.filters({"relations": list(relations)})["relations"]:
            [found] = graph.rows(fill("judge/accepted", type=quote(store.relations[relation])))
            rows = random.Random(f"{seed} {relation}").sample(found["rows"], min(size, len(found["rows"])))
            drawn += [{"relation": relation, "label": None, **dict(zip(_SAMPLED, row, strict=True))} for row in rows]
        return drawn

    return graph.consistent(read)
