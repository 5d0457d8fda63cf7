"""A corpus's usage in the store, so that new phrases are read as the build read its own."""

import polars as pl

from cypher.frames import frame
from cypher.graph import Graph
from cypher.queries import query
from cypher.store.draft import Draft
from kg.properties.senses.usage import GENERAL, Usage, sources
from kg.properties.subgraphs import with_stated

_PAIRS = {"noun": pl.String, "adjective": pl.String, "patterns": pl.List(pl.String), "mentions": pl.List(pl.Float32)}


def write_topic(draft: Draft, topic: pl.DataFrame) -> None:
    """Write the one part of the usage that the candidates of a few words do not tell."""
    draft.nodes("Topic", "pos", topic.group_by("pos", maintain_order=True).agg(words="word", weights="weight"))
    draft.nodes("Preference", "word", pl.DataFrame(schema={"word": pl.String}))  # what format 1 kept in its place


def stored_usage(graph: Graph, phrases: pl.DataFrame) -> Usage:
    """Return the usage as far as it bears on these `noun` and `adjective` words. No topic means general English."""
    ids = pl.concat([phrases["noun"] + "#n", phrases["adjective"] + "#a"]).drop_nulls().unique()
    pairs = frame(graph, query("build/usage"), _PAIRS, ids=ids.to_list())
    topic = frame(graph, query("build/topic"), {"pos": pl.String, "word": pl.String, "weight": pl.Float64})
    return Usage(with_stated(pairs), topic if len(topic) else sources()[GENERAL].topic)
