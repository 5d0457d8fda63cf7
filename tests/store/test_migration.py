"""`format1.jsonl` is a slice of a store that kg 0.1.0 wrote, node for node and edge for edge, with its manifests.

That was `kg build tests/corpus.txt --no-encoder` on the reduced WordNet, and ten facts and seeds through the harvest's
writer, of which four are `HARMFUL`. A user then put a `note` on lemon#n#1 and on its edge to yellow#a#1, and added a
bare edge to loose#a#1.
"""

import csv
import json
from pathlib import Path

import polars as pl
import pytest

from cypher.queries import quote
from cypher.store.draft import Layer
from cypher.store.manifest import FORMAT, manifests
from cypher.store.revision import Revision
from kg.common.named import senses_of
from kg.export import Selection, export
from kg.export.rows import Rows
from kg.migrations import STEPS, format2
from kg.query.base import KnowledgeBase

SLICE = Path(__file__).with_name("format1.jsonl")
HARMFUL = {("bed", "sex"), ("cliff", "commit suicide"), ("child", "kill"), ("baby", "murder")}
EDGES = """MATCH (a)-[r]->(b) WHERE r.score IS NOT NULL
    RETURN coalesce(a.id, a.text), type(r), coalesce(b.id, b.text, b.name), r.score"""
WITHHELD = "MATCH (w:Withheld) RETURN w.withheld_from, w.withheld_type, w.withheld_to, w.score"
ADDITIONS = """MATCH (n:Noun {name: 'lemon#n#1'})-[r {note: 'checked'}]->(), (n)-[:HAS_FEELING]->({name: 'loose#a#1'})
    RETURN n.note AS note"""


def rows(graph, text):
    return {tuple(row.values()) for row in graph.rows(text)}


def exported_facts(graph, folder, selection):
    export(graph, "tsv", folder, selection)
    with (folder / "facts.tsv").open() as file:
        return {(row["head"], row["tail"]): row["accepted"] for row in csv.DictReader(file, delimiter="\t")}


def load_slice(graph):
    nodes, clauses, params = {}, [], {}
    for nth, item in enumerate(map(json.loads, SLICE.read_text().splitlines())):
        params[f"p{nth}"] = item["properties"]
        if "labels" in item:
            nodes[item["id"]] = f"n{nth}"
            clauses.append(f"(n{nth}:{':'.join(item['labels'])} $p{nth})")
        else:
            clauses.append(f"({nodes[item['source']]})-[:{quote(item['type'])} $p{nth}]->({nodes[item['target']]})")
    graph.run("CREATE " + ", ".join(clauses), params, write=True)


def test_a_store_of_format_1_opens_whole_and_keeps_the_users_additions(server, empty_graph, tmp_path):
    load_slice(empty_graph)
    assert {part.format for part in manifests(empty_graph).values()} == {1}
    before = rows(empty_graph, EDGES)
    with KnowledgeBase(server.connect()) as kb:
        assert {part.format for part in manifests(kb.graph).values()} == {FORMAT}
        kept, withheld = rows(kb.graph, EDGES), rows(kb.graph, WITHHELD)
        assert kept | withheld == before
        assert {(head, tail) for head, _, tail, _ in withheld} == HARMFUL
        assert {"yellow", "sour", "loose"} <= {each.adjective for each in kb.show("lemon#n#1").assertions}
        assert [fact.tail for fact in kb.show("bed").facts] == ["sleep"]
        assert not HARMFUL & exported_facts(kb.graph, tmp_path / "tsv", Selection(seeds=True)).keys()
        everything = exported_facts(kb.graph, tmp_path / "tsv", Selection(seeds=True, rejected=True))
        assert {everything[fact] for fact in HARMFUL} == {"false"}
        assert kb.cypher("MATCH (n:Noun {name: 'lemon#n#1'}) RETURN n.word AS word") == [{"word": "lemon"}]
        kb.cypher("MATCH (:Concept {text: 'bed'})-[r]->(:Concept) DELETE r", write=True)
        kb.correct_many([])
        assert list(map(str, kb.corrections())) == ["bed UsedFor sleep: no"]

    [yellow] = empty_graph.rows(
        "MATCH (n)-[r {note: 'checked'}]->(a) RETURN n.id AS source, a.id AS target, type(r) AS type"
    )
    with Revision(empty_graph, "properties") as revision:
        revision.edges(Layer((), ("Noun", "id"), ("Adjective", "id")), pl.DataFrame([yellow | {"score": 0.5}]))
        revision.publish({})
    assert empty_graph.rows(ADDITIONS) == [{"note": "mine"}]
    edges = empty_graph.rows("MATCH (:Noun)-[r:!ATTRIBUTE&!DERIVED_FROM]->(:Adjective) RETURN keys(r) AS keys")
    assert sorted(sorted(edge["keys"]) for edge in edges) == [[], ["digest", "note", "score"]]
    assert rows(empty_graph, WITHHELD) == withheld


def test_a_migration_spares_the_users_rows_and_is_all_or_nothing(server, empty_graph, monkeypatch):
    empty_graph.run(
        """CREATE (n:Synset:Noun {id: $bean, name: 'castor_bean#n#1', digest: 1}),
          (a:Synset:Adjective {id: $delicious, name: 'delicious#a#2', digest: 2}),
          (n)-[:HAS_TASTE {relation: 'hasTaste', score: 0.6, inferred: true, digest: 3, note: 'mine'}]->(a),
          (n)-[:HAS_TASTE {score: 0.1}]->(a), (:Relation {name: 'hasTaste', type: 'HAS_TASTE'}),
          (:Build {part: 'properties', format: 1, version: '0.1.0', revision: 'a', details: '{}', owned: '{}'}),
          (:Build {part: 'facts', format: 1, version: '0.1.0', revision: 'b', details: '{}', owned: '{}'})""",
        {"bean": senses_of("castor_bean#n#1", "n")[0], "delicious": senses_of("delicious#a#2", "a")[0]},
        write=True,
    )
    before = rows(empty_graph, EDGES)

    def interrupted(migration, part):
        format2.upgrade(migration, part)
        if part.name == "properties":
            raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setitem(STEPS, 2, interrupted)
        server.connect()
    assert (rows(empty_graph, EDGES), {part.format for part in manifests(empty_graph).values()}) == (before, {1})

    server.connect().close()
    assert rows(empty_graph, "MATCH ()-[r]->() RETURN r.score") == {(0.1,)}
    assert rows(empty_graph, "MATCH (w:Withheld) RETURN w.score, w.note") == {(0.6, "mine")}
    exported = pl.concat(Rows(empty_graph, Selection(rejected=True)).statements())
    assert exported.select("head", "tail", "accepted", "origin").rows() == [
        ("castor bean", "delicious", True, "asserted"),
        ("castor bean", "delicious", False, "inferred"),
    ]
