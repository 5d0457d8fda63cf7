"""Loading edges through a `Revision`, against the usual `UNWIND $rows MERGE` in batches of 1,000."""

import tempfile
from collections.abc import Callable
from pathlib import Path
from time import perf_counter

import numpy as np
import polars as pl

from cypher.draft import Layer
from cypher.graph import Graph
from cypher.revision import Revision
from cypher.writer import sole_writer
from kg.server.server import Server

SYNSET = ("Synset", "id")
MERGE = """
UNWIND $rows AS row
MATCH (a:Synset {id: row.source}), (b:Synset {id: row.target})
MERGE (a)-[r:MERGED]->(b)
SET r.weight = row.weight
"""


def neighbours(ids: pl.Series, degree: int, seed: int) -> pl.DataFrame:
    """A graph shaped like the relatedness edges: a few weighted edges from each node."""
    random = np.random.default_rng(seed)
    source = np.arange(len(ids)).repeat(degree)
    target = random.integers(len(ids), size=len(source))
    edges = pl.DataFrame({"source": ids[source], "target": ids[target], "weight": random.random(len(source))})
    return edges.unique(["source", "target"], maintain_order=True)


def merge(graph: Graph, edges: pl.DataFrame, part: str) -> None:
    with graph.session(write=True) as session:
        for batch in edges.iter_slices(1000):
            session.run(MERGE.replace("MERGED", f"MERGED_{part}"), rows=batch.to_dicts()).consume()


def revise(graph: Graph, edges: pl.DataFrame, part: str) -> None:
    with Revision(graph, part) as revision:
        revision.edges(Layer((part,), SYNSET, SYNSET), edges)
        revision.publish({})


def measure(nodes: int = 50_000, degree: int = 20) -> dict[str, float]:
    """Seconds for each way to load the same edges on a scratch server, after both have warmed up."""
    ids = pl.Series("id", [f"{i:08}-n" for i in range(nodes)])
    edges = neighbours(ids, degree, seed=0)
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder).resolve())
        try:
            with server.connect() as graph, sole_writer(graph):

                def seconds(load: Callable[[Graph, pl.DataFrame, str], None], rows: pl.DataFrame) -> float:
                    start = perf_counter()
                    load(graph, rows, "TIMED")
                    return perf_counter() - start

                with Revision(graph, "nodes") as revision:
                    revision.nodes(*SYNSET, ids.to_frame())
                for load in (merge, revise):
                    load(graph, edges.head(len(edges) // 10), "WARM")
                figures = {
                    "load_seconds": seconds(revise, edges),
                    "unchanged_seconds": seconds(revise, edges),
                    "merge_seconds": seconds(merge, edges),
                }
        finally:
            server.stop()
    return {"edges": len(edges), **figures, "speedup": figures["merge_seconds"] / figures["load_seconds"]}
