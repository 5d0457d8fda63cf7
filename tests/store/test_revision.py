import polars as pl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from cypher.errors import InputError, StoreError
from cypher.frames import frame
from cypher.queries import query
from cypher.store.draft import Layer
from cypher.store.manifest import FORMAT, manifests
from cypher.store.revision import Revision
from cypher.store.version import check_version, require_supported

WORD = ("Word", "id")
RELATED = Layer(("RELATED",), WORD, WORD)
OPEN = Layer((), WORD, WORD)
EDGE = {"source": pl.String, "target": pl.String, "type": pl.String, "weight": pl.Float64}


def words(ids, **columns):
    return pl.DataFrame({"id": pl.Series(list(ids), dtype=pl.String), **columns})


def edges(*rows):
    return pl.DataFrame(list(rows), EDGE, orient="row")


def publish(graph, nodes, links=None, layer=OPEN):
    with Revision(graph, "part") as revision:
        revision.nodes("Word", "id", nodes)
        revision.edges(layer, edges() if links is None else links)
        revision.publish({"inputs": ["a"]})


def stored_edges(graph):
    return {tuple(r.values()) for r in graph.rows("MATCH (a)-[r]->(b) RETURN a.id, b.id, type(r), r.weight")}


def stored_words(source):
    rows = source.rows("MATCH (n:Word) RETURN properties(n) AS n ORDER BY n.id")
    return [{key: value for key, value in row["n"].items() if key != "digest"} for row in rows]


ROWS = st.sets(st.tuples(*[st.sampled_from("abcd")] * 2, st.sampled_from("XYZ"), st.sampled_from([None, 0.5, 1.0])))


@settings(max_examples=25, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(rows=ROWS)
def test_the_store_equals_the_last_frames_whatever_came_before(empty_graph, rows):
    ids = sorted({end for row in rows for end in row[:2]})
    publish(empty_graph, words(ids), edges(*rows))
    assert stored_edges(empty_graph) == rows
    assert empty_graph.rows("MATCH ()-[r]->() RETURN count(r) AS n") == [{"n": len(rows)}]
    assert [word["id"] for word in stored_words(empty_graph)] == ids


def test_unchanged_edges_are_not_rewritten(empty_graph):
    publish(empty_graph, words("ab"), edges(("a", "b", "X", 1.0), ("b", "a", "X", 1.0)))
    empty_graph.run("MATCH ()-[r]->() SET r.weight = 9.0", write=True)
    again = edges(("b", "a", "X", 0.5), ("a", "b", "X", 1.0)).reverse()
    publish(empty_graph, words("ab"), again.select("weight", "type", "target", "source"))
    assert stored_edges(empty_graph) == {("a", "b", "X", 9.0), ("b", "a", "X", 0.5)}


def test_a_changed_edge_is_updated_in_place(empty_graph):
    ids = "MATCH ()-[r]->() RETURN elementId(r) AS id"
    publish(empty_graph, words("ab"), edges(("a", "b", "X", 1.0)))
    before = empty_graph.rows(ids)
    publish(empty_graph, words("ab"), edges(("a", "b", "X", None)))
    assert (empty_graph.rows(ids), stored_edges(empty_graph)) == (before, {("a", "b", "X", None)})


def test_properties_keep_their_values_and_dropped_ones_go(empty_graph):
    nodes = words("ab", tags=[["x", "null"], []], count=[2**40, None], old=[True, False])
    publish(empty_graph, nodes.with_columns(pos=pl.lit("n", pl.Categorical)))
    assert stored_words(empty_graph) == [
        {"id": "a", "tags": ["x", "null"], "count": 2**40, "old": True, "pos": "n"},
        {"id": "b", "tags": [], "old": False, "pos": "n"},
    ]
    publish(empty_graph, words("ab", count=[None, 1]))
    assert stored_words(empty_graph) == [{"id": "a"}, {"id": "b", "count": 1}]


def test_extra_labels_divide_a_label_into_layers(empty_graph):
    for nouns in ("ab", "a"):
        with Revision(empty_graph, "part") as revision:
            revision.nodes("Synset", "id", words(nouns), extra_labels=["Noun"])
            revision.nodes("Synset", "id", words("z"), extra_labels=["Verb"])
            revision.publish({})
    found = empty_graph.rows("MATCH (n:Synset) RETURN n.id AS id, n:Noun AS noun ORDER BY id")
    assert found == [{"id": "a", "noun": True}, {"id": "z", "noun": False}]


def test_what_users_added_survives(empty_graph):
    publish(empty_graph, words("abcde", n=[1] * 5), edges(("a", "b", "RELATED", 1.0)), RELATED)
    empty_graph.run(
        """MATCH (a {id: 'a'}), (b {id: 'b'}), (c {id: 'c'}), (d {id: 'd'})
        CREATE (a)-[:RELATED {weight: 9.0}]->(b), (:Word {id: 'mine'})
        SET a.note = 'x', c:Liked, d.note = 'y'""",
        write=True,
    )
    publish(empty_graph, words("a", n=[2]), layer=RELATED)
    assert stored_edges(empty_graph) == {("a", "b", "RELATED", 9.0)}
    assert [word["id"] for word in stored_words(empty_graph)] == ["a", "b", "c", "d", "mine"]
    assert stored_words(empty_graph)[0] == {"id": "a", "n": 2, "note": "x"}


def test_the_users_properties_on_an_edge_outlive_its_score_and_the_edge(empty_graph):
    def stored():
        rows = empty_graph.rows("MATCH ()-[r]->() RETURN type(r) AS type, properties(r) AS edge")
        return [(row["type"], {key: value for key, value in row["edge"].items() if key != "digest"}) for row in rows]

    publish(empty_graph, words("ab"), edges(("a", "b", "X", 1.0)).with_columns(dropped=1))
    empty_graph.run("MATCH ()-[r]->() SET r.note = 'mine'", write=True)
    publish(empty_graph, words("ab"), edges(("a", "b", "X", 0.5)))
    assert stored() == [("X", {"weight": 0.5, "note": "mine"})]
    publish(empty_graph, words(""))
    assert stored() == [("KG_RETIRED", {"note": "mine", "retired_type": "X"})]


@pytest.mark.parametrize("weight", [1.0, 0.5], ids=["unchanged", "changed"])
@pytest.mark.parametrize("copy", [("c", "b", "X"), ("a", "b", "Y"), ("a", "b", "X")])
def test_a_copied_edge_is_the_users_and_the_original_stays(empty_graph, copy, weight):
    other = ("b", "a", "Y", 1.0)
    publish(empty_graph, words("abc"), edges(("a", "b", "X", 1.0), other))
    empty_graph.run(
        f"""MATCH ()-[r:X]->(), (source {{id: '{copy[0]}'}}), (target {{id: '{copy[1]}'}})
        CREATE (source)-[c:{copy[2]}]->(target) SET c = properties(r)""",
        write=True,
    )
    publish(empty_graph, words("ab"), edges(("a", "b", "X", weight), other))
    assert stored_edges(empty_graph) == {("a", "b", "X", weight), other, (*copy, 1.0)}
    publish(empty_graph, words("ab"))
    assert stored_edges(empty_graph) == {(*copy, 1.0)}


@pytest.mark.parametrize("n", [1, 2], ids=["unchanged", "changed"])
def test_a_copied_node_is_the_users_and_the_original_stays(empty_graph, n):
    publish(empty_graph, words("a", n=[1]))
    empty_graph.run("MATCH (w:Word) CREATE (c:Word) SET c = w {.*, id: 'copy'}", write=True)
    publish(empty_graph, words("a", n=[n]))
    assert stored_words(empty_graph) == [{"id": "a", "n": n}, {"id": "copy", "n": 1}]
    publish(empty_graph, words(""))
    assert stored_words(empty_graph) == [{"id": "copy", "n": 1}]


@pytest.mark.parametrize("version", ["4.4.40", "5.9.0", "5.22.0"])
def test_an_old_server_is_refused(version):
    with pytest.raises(StoreError, match=f"is Neo4j {version}. kg needs Neo4j 5.23"):
        check_version(version)


def test_current_servers_pass(empty_graph):
    assert [row["version"][:2] for row in empty_graph.rows(query("store/version"))] == ["5."]
    require_supported(empty_graph)
    for version in ("5.23.0", "5.27-aura", "2025.06.2"):
        check_version(version)


def test_readers_see_the_old_part_until_it_is_published(empty_graph):
    publish(empty_graph, words("a"))
    before = manifests(empty_graph)
    with pytest.raises(KeyboardInterrupt), Revision(empty_graph, "part") as revision:
        revision.nodes("Word", "id", words("bc"))
        seen = frame(revision, "MATCH (n:Word) RETURN collect(n.id) AS id", {"id": pl.String})
        assert {"b", "c"} <= set(seen["id"])
        assert stored_words(empty_graph) == [{"id": "a"}]
        raise KeyboardInterrupt
    assert stored_words(empty_graph) == [{"id": "a"}]
    assert manifests(empty_graph) == before
    assert (before["part"].format, before["part"].details) == (FORMAT, {"inputs": ["a"]})


def test_an_unfinished_first_build_is_absent_and_leaves_nothing_behind(empty_graph):
    with Revision(empty_graph, "part") as revision:
        revision.nodes("Word", "id", words("abc"))
        revision.edges(OPEN, edges(("a", "b", "DROPPED", 1.0)))
    assert manifests(empty_graph) == {}
    publish(empty_graph, words("ab"), edges(("a", "b", "KEPT", 1.0)))
    assert stored_edges(empty_graph) == {("a", "b", "KEPT", 1.0)}
    assert len(stored_words(empty_graph)) == 2


@pytest.mark.parametrize(
    "name", ["x`]->() DELETE source //", r"x\u0060]->() //", "a\\", r"\\u0060", "<<type>> $c0 é\n'"]
)
def test_names_stay_text(empty_graph, name):
    publish(empty_graph, words("ab", **{name: [1, 2]}), edges(("a", "b", name, 1.0)))
    assert stored_edges(empty_graph) == {("a", "b", name, 1.0)}
    assert stored_words(empty_graph)[0] == {"id": "a", name: 1}


@pytest.mark.parametrize(
    ("nodes", "edge", "error", "message"),
    [
        ("ab", ("a", "z", "X", 1.0), ValueError, "No Word has the id 'z'"),
        ("aab", ("a", "b", "X", 1.0), ValueError, "of its own"),
        ("ab", ("a", "b", "", 1.0), InputError, "as a name"),
    ],
)
def test_a_bad_frame_changes_nothing(empty_graph, nodes, edge, error, message):
    publish(empty_graph, words("a"))
    with pytest.raises(error, match=message):
        publish(empty_graph, words(nodes), edges(edge))
    assert stored_words(empty_graph) == [{"id": "a"}]


def test_a_newer_format_is_refused_untouched(server, empty_graph):
    publish(empty_graph, words("a"))
    empty_graph.run("MATCH (b:Build) SET b.format = b.format + 1", write=True)
    try:
        for attempt in (server.connect, server.writing().__enter__, lambda: publish(empty_graph, words("b"))):
            with pytest.raises(StoreError, match="Upgrade kg"):
                attempt()
        assert stored_words(empty_graph) == [{"id": "a"}]
    finally:
        empty_graph.run("MATCH (b:Build) DELETE b", write=True)


def test_a_part_owns_its_properties_on_the_nodes_of_another(empty_graph):
    def annotate(rows, publish=True):
        with Revision(empty_graph, "other") as revision:
            revision.annotate(WORD, "size", rows)
            if publish:
                revision.publish({})

    def sizes():
        return [{key: word[key] for key in word if key != "size_digest"} for word in stored_words(empty_graph)]

    publish(empty_graph, words("abc"))
    empty_graph.run("MATCH (c {id: 'c'}), (a {id: 'a'}) SET c.size = 9, a.note = 'mine'", write=True)
    annotate(words("ab", size=[1, 2], old=[True, True]))
    first = sizes()
    assert first[1] == {"id": "b", "size": 2, "old": True}
    annotate(words("b", size=[3]), publish=False)
    publish(empty_graph, words("abc"))
    assert sizes() == first
    annotate(words("b", size=[3]))
    assert sizes() == [{"id": "a", "note": "mine"}, {"id": "b", "size": 3}, {"id": "c", "size": 9}]
    with pytest.raises(ValueError, match="No Word has the id 'z'"):
        annotate(words("z", size=[1]))
