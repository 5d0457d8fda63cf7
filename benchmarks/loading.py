"""Loading a graph by import and over Bolt, against the usual `UNWIND $rows MERGE` in batches of 1,000."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from time import perf_counter

import numpy as np
import polars as pl

from cypher.graph import Graph
from cypher.store.draft import Drafts, Layer
from cypher.store.revision import Revision
from cypher.store.writer import sole_writer
from kg.home import Home
from kg.server import offline

SYNSET = ("Synset", "id")
MERGE_NODES = "UNWIND $rows AS row MERGE (:Synset {id: row.id})"
MERGE_EDGES = """
UNWIND $rows AS row
MATCH (a:Synset {id: row.source}), (b:Synset {id: row.target})
MERGE (a)-[r:RELATED]->(b)
SET r.weight = row.weight
"""


def neighbours(ids: pl.Series, degree: int, seed: int) -> pl.DataFrame:
    """A graph shaped like the relatedness edges: a few weighted edges from each node."""
    random = np.random.default_rng(seed)
    source = np.arange(len(ids)).repeat(degree)
    target = random.integers(len(ids), size=len(source))
    edges = pl.DataFrame({"source": ids[source], "target": ids[target], "weight": random.random(len(source))})
    return edges.unique(["source", "target"], maintain_order=True)


def merge(nodes: pl.DataFrame, edges: pl.DataFrame, graph: Graph) -> None:
    with graph.session(write=True) as session:
        for text, rows in ((MERGE_NODES, nodes), (MERGE_EDGES, edges)):
            for batch in rows.iter_slices(1000):
                session.run(text, rows=batch.to_dicts()).consume()


def load(nodes: pl.DataFrame, edges: pl.DataFrame, drafts: Drafts) -> None:
    with drafts("part") as draft:
        draft.nodes(*SYNSET, nodes)
        draft.edges(Layer(("RELATED",), SYNSET, SYNSET), edges)
        draft.publish({})


@contextmanager
def new_home() -> Iterator[Home]:
    with tempfile.TemporaryDirectory() as folder:
        home = Home.locate(Path(folder))
        try:
            yield home
        finally:
            home.server.stop()


def measure(size: int = 100_000, degree: int = 20) -> dict[str, float]:
    """Seconds for each way to fill a new server, with 2M edges. The server's start is not counted."""
    ids = pl.Series("id", [f"{i:08}-n" for i in range(size)])
    tables, figures = (ids.to_frame(), neighbours(ids, degree, seed=0)), {}
    for name, fill in {
        "merge": partial(merge, *tables),
        "bolt": lambda graph: load(*tables, partial(Revision, graph)),
    }.items():
        with new_home() as home, home.writing() as graph:
            began = perf_counter()
            fill(graph)
            figures[f"{name}_seconds"] = perf_counter() - began
    with new_home() as home:
        with home.locked():
            began = perf_counter()
            offline.create(home.server, partial(load, *tables))
            imported = perf_counter() - began
        with home.connect() as graph:
            began = perf_counter()
            with sole_writer(graph):  # makes the indexes, which the other ways fill as they go
                graph.run("CALL db.awaitIndexes()")
                figures["import_seconds"] = imported + perf_counter() - began
    ratios = {f"{name}_speedup": figures["merge_seconds"] / figures[f"{name}_seconds"] for name in ("import", "bolt")}
    return {"edges": len(tables[1]), **figures, **ratios}
