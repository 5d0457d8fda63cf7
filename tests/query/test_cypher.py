import pytest

from cypher.errors import InputError
from kg.query.base import KnowledgeBase


@pytest.fixture
def kb(empty_graph):
    return KnowledgeBase(empty_graph)


def test_values_are_plain(kb):
    [row] = kb.cypher(
        """CREATE p = (n:A {x: $x})-[r:R {y: 2}]->(:B)
        RETURN n, r, p, date('2020-01-02') AS day, [duration('P1D')] AS spans, point({x: 1, y: 2}) AS point,
          0.0 / 0.0 AS nan, $bytes AS bytes""",
        {"x": "`'", "bytes": b"\x01\xff"},
        write=True,
    )
    node, edge = {"labels": ["A"], "properties": {"x": "`'"}}, {"type": "R", "properties": {"y": 2}}
    assert row == {
        "n": node,
        "r": edge,
        "p": [node, edge, {"labels": ["B"], "properties": {}}],
        "day": "2020-01-02",
        "spans": ["P1D"],
        "point": {"srid": 7203, "coordinates": [1, 2]},
        "nan": "nan",
        "bytes": "01ff",
    }


def test_nothing_changes_without_write(kb, server):
    (server.server.folder / "import/rows.csv").write_text("a\n")
    for text in [
        "CREATE (:Mine)",
        "// first\nPROFILE CREATE (:Mine)",
        "CYPHER runtime=slotted CREATE (:Mine)",
        "LOAD CSV FROM 'file:///rows.csv' AS row CREATE (:Mine)",
        "LOAD CSV FROM 'file:///rows.csv' AS row CALL (row) { CREATE (:Mine) } IN TRANSACTIONS",
        "DROP INDEX word_text",
        "CALL db.createLabel('Mine')",
        "CALL `db`.`clearQueryCaches`",
        "CALL dbms.killConnection('none')",
        "TERMINATE TRANSACTION 'neo4j-transaction-0'",
        "CREATE USER guest SET PASSWORD 'long enough'",
        "ALTER CURRENT USER SET PASSWORD FROM 'not the password' TO 'long enough'",
    ]:
        with pytest.raises(InputError, match="--write"):
            kb.cypher(text)
            pytest.fail(text)
    assert kb.cypher("MATCH (n) RETURN n") == []
    assert [row["user"] for row in kb.cypher("SHOW USERS")] == ["neo4j"]
    assert kb.cypher("SHOW INDEXES YIELD name WHERE name = 'word_text' RETURN name")


def test_reading_is_allowed(kb, server):
    (server.server.folder / "import/rows.csv").write_text("a\n")
    assert kb.cypher("LOAD CSV FROM 'file:///rows.csv' AS row RETURN row;") == [{"row": ["a"]}]
    assert kb.cypher("CALL dbms.components()")[0]["edition"] == "community"
    assert kb.cypher("CALL db.schema.visualization()")
    for mode in ("EXPLAIN", "profile"):
        assert "NodeUniqueIndexSeek" in str(kb.cypher(f"{mode} MATCH (w:Word {{id: 'a'}}) RETURN w"))


def test_faults_are_messages(kb):
    for text, params, message in [
        (" ", {}, "empty"),
        ("MACH (n)", {}, r"\(line 1, column 1\)"),
        ("RETURN $x", {}, "parameter"),
        ("UNWIND [1, 0] AS x RETURN 1 / x", {}, "by zero"),
        ("RETURN $x", {"x": 2**70}, "cannot take"),
    ]:
        with pytest.raises(InputError, match=message):
            kb.cypher(text, params)
