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
from kg.corrections import Corrector
from loaders.facts.seeds import FACT
from loaders.lexicon import SYNSET
from loaders.support.relation_names import edge_type, meant

PART = "facts"
CONCEPT = ("Concept", "text")


def write_facts(graph: Graph, facts: pl.DataFrame, patterns: pl.DataFrame, details: Mapping[str, Any]) -> None:
    """Replace the part. Each `accepted` fact becomes an edge, and its head MEANS the sense that it is about.

    The user's corrections then revise them.
    """
    accepted, origin = facts.filter("accepted"), pl.col("origin")
    types = {name: edge_type(name) for name in accepted["relation"].unique()}
    edges = accepted.select(
        pl.exclude("head", "tail", "origin", "accepted"),
        source="head",
        target="tail",
        type=pl.col("relation").replace(types),
        seed=origin == "seed",
        labelled=origin == "labelled",
        inferred=origin == "inferred",
    )
    senses = accepted.select(source="head", target="head_synset").drop_nulls().unique(maintain_order=True)
    rejected = (
        facts.join(accepted, FACT, "anti")
        .sort(*FACT, "score", "origin")
        .unique(FACT, keep="last", maintain_order=True)
        .group_by("head", maintain_order=True)
        .agg(relations="relation", tails="tail", scores="score", origins="origin")
    )
    with Revision(graph, PART) as revision:
        corrector = Corrector(revision, [PART])
        if revision.last:
            corrector.adopt_edits()
        corrector.lift()
        revision.nodes(*CONCEPT, pl.concat([edges["source"], edges["target"]]).unique().sort().to_frame("text"))
        revision.edges(Layer((), CONCEPT, CONCEPT), edges)
        revision.edges(Layer(("MEANS",), CONCEPT, SYNSET), senses)
        revision.nodes("RejectedFacts", "head", rejected)
        patterns = patterns.with_columns(id=pl.concat_str("relation", "text", separator="\t"))
        revision.nodes("Pattern", "id", patterns)
        corrector.apply(details)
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
