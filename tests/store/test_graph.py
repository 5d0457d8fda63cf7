import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import polars as pl
import pytest

from cypher.errors import InputError, StoreError
from cypher.frames import frame
from cypher.graph import Republished
from cypher.store.draft import Layer
from cypher.store.revision import Revision
from kg import KnowledgeBase

WORD = ("Word", "id")


def publish(graph, generation, size=1):
    ids = pl.Series("id", range(200)).cast(pl.String)
    edges = pl.DataFrame({"n": range(size)}).with_columns(
        source=(pl.col("n") % 200).cast(pl.String),
        target=(pl.col("n") * 7 // 200 % 200).cast(pl.String),
        generation=generation,
    )
    with Revision(graph, "part") as revision:
        revision.nodes(*WORD, ids.to_frame())
        revision.edges(Layer(("RELATED",), WORD, WORD), edges)
        revision.publish({})


def generations(graph):
    rows = graph.rows("MATCH ()-[r:RELATED]->() RETURN r.generation AS generation, count(*) AS n")
    return {row["generation"]: row["n"] for row in rows}


def test_rows_and_frames(empty_graph):
    assert empty_graph.rows("RETURN $text AS text", text="`'") == [{"text": "`'"}]
    chunks = "UNWIND range(1, $n) AS i WITH i, i % 2 AS chunk ORDER BY i RETURN chunk, collect(i) AS x"
    assert sorted(frame(empty_graph, chunks, {"x": pl.Float64}, n=3)["x"]) == [1.0, 2.0, 3.0]
    assert frame(empty_graph, chunks, {"x": pl.Float64}, n=0).schema == {"x": pl.Float64}


@pytest.mark.parametrize(
    "text",
    [
        "CREATE (:Mine)",
        "CALL () { CREATE (:Mine) } IN TRANSACTIONS",
        "CREATE INDEX FOR (n:Mine) ON (n.x)",
        "CREATE USER guest SET PASSWORD 'long enough'",
        "CALL db.createLabel('Mine')",
    ],
)
def test_a_query_cannot_write_unless_allowed(empty_graph, text):
    with pytest.raises(InputError, match="--write"):
        KnowledgeBase(empty_graph).cypher(text)
    assert empty_graph.rows("MATCH (n) RETURN n") == []


def test_a_users_query_gives_plain_values_or_a_message(empty_graph):
    assert empty_graph.run("CREATE (n:Mine {x: $x}) RETURN n", {"x": 1}, write=True) == [{"n": {"x": 1}}]
    with pytest.raises(InputError, match="Invalid input"):
        KnowledgeBase(empty_graph).cypher("MACH (n) RETURN n")
    with pytest.raises(StoreError):
        empty_graph.rows("CREATE (:Mine)")


def test_the_server_loads_nothing_from_outside_its_import_folder(server, empty_graph, tmp_path):
    calls = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            calls.append(self.path)
            self.send_error(404)

    (tmp_path / "outside.csv").write_text("a\n")
    (server.server.folder / "import/inside.csv").write_text("a\n")
    load = "LOAD CSV FROM $url AS row RETURN row"
    assert empty_graph.run(load, {"url": "file:///inside.csv"}) == [{"row": ["a"]}]
    with HTTPServer(("127.0.0.1", 0), Handler) as web:
        threading.Thread(target=web.serve_forever, daemon=True).start()
        for url in ((tmp_path / "outside.csv").as_uri(), f"http://127.0.0.1:{web.server_port}/a.csv"):
            with pytest.raises(InputError):
                KnowledgeBase(empty_graph).cypher(load, {"url": url})
        web.shutdown()
    assert calls == []


def test_a_read_that_spans_a_publication_runs_again(empty_graph):
    publish(empty_graph, 1)

    def read():
        first = generations(empty_graph)
        if 1 in first:
            publish(empty_graph, 2)
        return first, generations(empty_graph)

    assert empty_graph.consistent(read) == ({2: 1}, {2: 1})
    with pytest.raises(StoreError, match="kept changing"):
        empty_graph.consistent(lambda: publish(empty_graph, 3))


def test_a_stream_that_spans_a_publication_fails(empty_graph):
    publish(empty_graph, 1)
    with pytest.raises(Republished), empty_graph.one_build():
        publish(empty_graph, 2)


def test_a_reader_waits_out_a_commit_that_is_being_applied(empty_graph):
    publish(empty_graph, 1)
    empty_graph.run("MATCH (b:Build) SET b.switching = true", write=True)
    assert empty_graph.consistent(lambda: generations(empty_graph)) == {1: 1}  # Its writer has died.
    seen = []
    reader = threading.Thread(target=lambda: seen.append(empty_graph.consistent(lambda: generations(empty_graph))))
    with empty_graph.session(write=True) as session, session.begin_transaction() as commit:
        commit.run("MATCH (b:Build), ()-[r]->() SET b.revision = 'next', r.generation = 2").consume()
        reader.start()
        reader.join(1)
    reader.join()
    assert seen == [{2: 1}]


def test_readers_never_get_a_mix_of_two_builds(empty_graph, monkeypatch):
    monkeypatch.setattr("cypher.store.layers.BATCH", 2000)  # The first load takes many batches, side by side.
    size = 20_000
    publish(empty_graph, 0, size)
    writer = threading.Thread(target=lambda: [publish(empty_graph, n, size) for n in (1, 2)])
    writer.start()
    while writer.is_alive():
        assert list(empty_graph.consistent(lambda: generations(empty_graph)).values()) == [size]
    assert generations(empty_graph) == {2: size}
