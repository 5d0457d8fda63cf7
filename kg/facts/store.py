"""Facts and patterns in Neo4j."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from cypher.errors import InputError, StoreError
from cypher.graph import Graph, Row
from cypher.queries import query
from cypher.store.draft import Layer
from cypher.store.manifest import manifests
from cypher.store.revision import Revision
from loaders.support.relation_names import edge_type, meant

PART = "facts"
CONCEPT = ("Concept", "text")


def write_facts(
    graph: Graph, facts: pl.DataFrame, seeds: pl.DataFrame, patterns: pl.DataFrame, details: Mapping[str, Any]
) -> None:
    """Replace the part. Of `facts`, the `accepted` ones become edges beside the seeds."""
    nothing = pl.lit([], pl.List(pl.String))
    seeds = seeds.select("relation", "head", "tail", score=pl.col("weight").clip(0, 1), seed=True, count=0)
    edges = pl.concat(
        [
            facts.filter("accepted").drop("accepted").with_columns(seed=False),
            seeds.with_columns(patterns=nothing, examples=nothing, sources=nothing),
        ],
        how="diagonal_relaxed",
    )
    types = {name: edge_type(name) for name in edges["relation"].unique()}
    edges = edges.rename({"head": "source", "tail": "target"}).with_columns(type=pl.col("relation").replace(types))
    rejected = (
        facts.filter(~pl.col("accepted"))
        .group_by("head", maintain_order=True)
        .agg(relations="relation", tails="tail", scores="score")
    )
    with Revision(graph, PART) as revision:
        revision.nodes(*CONCEPT, pl.concat([edges["source"], edges["target"]]).unique().sort().to_frame("text"))
        revision.edges(Layer((), CONCEPT, CONCEPT), edges)
        revision.nodes("RejectedFacts", "head", rejected)
        patterns = patterns.with_columns(id=pl.concat_str("relation", "text", separator="\t"))
        revision.nodes("Pattern", "id", patterns)
        revision.publish(details)


def stored_patterns(graph: Graph, relation: str, by: str, limit: int) -> list[Row]:
    """A relation's patterns, the highest `by` first. Its name may be in any case, or be its edge type."""

    def read() -> list[Row]:
        if not (manifest := manifests(graph).get(PART)):
            raise StoreError("This knowledge base has no patterns yet. Learn them with `kg harvest`.")
        learned = [row["relation"] for row in manifest.details["report"] if row["patterns"]]
        if not (same := meant(relation, learned)):
            raise InputError(f"No patterns were learned for {relation!r}. There are some for {', '.join(learned)}.")
        return graph.rows(query("facts/patterns"), relation=same[0], by=by, limit=limit)

    return graph.consistent(read)
