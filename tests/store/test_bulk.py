"""The offline import of a new database, against the same drafts over Bolt."""

from functools import partial

import polars as pl
import pytest

from cypher.store.bulk import Bulk
from cypher.store.draft import Layer
from cypher.store.manifest import manifests
from cypher.store.revision import Revision
from kg.home import Home
from kg.server import offline

WORD = ("Word", "id")
TEXTS = ["null", "NaN", '"', '""a', " padded ", "a\\", '\\"', "a,b;c\td", "é柠檬🍋", "#", "true", "007", "\u2028"]
NODES = pl.DataFrame({"id": TEXTS}).with_columns(
    examples=pl.concat_list("id", pl.col("id").reverse()),
    count=pl.when(pl.col("id") != "null").then(2**40),
    common=pl.col("id") < "a",
)
EDGES = pl.DataFrame({"source": TEXTS, "target": TEXTS[::-1]}).with_columns(
    weight=(1 / (pl.int_range(pl.len()) + 1) ** 9).cast(pl.Float32), counts=pl.lit([0, 2**40])
)


def load(drafts):
    with drafts("whole") as draft:
        draft.nodes(*WORD, NODES, extra_labels=["Noun"])
        draft.edges(Layer(("RELATED",), WORD, WORD), EDGES)
        draft.publish({"inputs": ['a "b"\n']})
    with drafts("unfinished") as draft:
        draft.edges(Layer((), WORD, WORD), EDGES.with_columns(type=pl.lit("OTHER")))
        draft.annotate(WORD, "size", NODES.head(3).select("id", size=1.5))


def contents(graph):
    return (
        graph.rows("MATCH (n:Word:Noun) RETURN properties(n) ORDER BY n.id"),
        graph.rows("MATCH (a)-[r]->(b) RETURN a.id, type(r) AS type, properties(r), b.id ORDER BY a.id, type"),
        graph.rows("MATCH (b:Build) RETURN b.part, b.format, b.owned, b.details ORDER BY b.part"),
    )


def test_an_import_equals_a_load_and_follows_an_interrupted_one(empty_graph, tmp_path):
    def interrupted(drafts):
        load(drafts)
        raise KeyboardInterrupt

    load(partial(Revision, empty_graph))
    home = Home.locate(tmp_path)
    with pytest.raises(KeyboardInterrupt):
        home.writing(partial(offline.create, load=interrupted)).__enter__()
    assert not home.server.has_database()
    (tmp_path / ".trial-of-a-killed-run/data").mkdir(parents=True)
    try:
        with home.writing(partial(offline.create, load=load)) as graph:
            assert contents(graph) == contents(empty_graph)
            assert len(contents(graph)[1]) == 2 * len(TEXTS)
            assert list(manifests(graph)) == ["whole"]
    finally:
        home.server.stop()
    assert not list(tmp_path.glob(".trial-*"))


@pytest.mark.parametrize("value", ["a\nb", ["a\x1fb"], ["a", ""]])
def test_a_value_that_the_importer_would_alter_is_refused(tmp_path, value):
    (bulk := Bulk(tmp_path)).draft("part").nodes(*WORD, pl.DataFrame({"id": ["a"], "note": [value]}))
    with pytest.raises(ValueError, match="note has"):
        bulk.finish()
