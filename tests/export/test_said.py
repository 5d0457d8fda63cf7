"""What is said, in every format."""

import json

import networkx as nx
import polars as pl
import pytest
from pyoxigraph import Store

from cypher.errors import StoreError
from kg.export import Format, Selection, export
from kg.export.options import BASE
from kg.export.vocabulary import prefixes

SAID = Selection(said=True)
EDGES = """
MATCH (lemon:Noun {name: 'lemon#n#1'}), (sour {name: 'sour#a#1'}), (round {name: 'round#a#1'})
MATCH (build:Build {part: 'properties'}) SET build.details = '{"said": {}}'
CREATE (lemon)-[:SAID_TO_BE {noun: 'lemon', adjective: 'sour', relation: 'hasTaste', count: 5, denied: 1, score: 0.99,
                             quote: 'private words'}]->(sour),
       (lemon)-[:SAID_TO_BE {noun: 'lemon', adjective: 'tart', relation: 'hasTaste', count: 2, denied: 0, score: 0.9}]
         ->(sour),
       (lemon)-[:SAID_TO_BE {noun: 'lemon', adjective: 'round', count: 0, denied: 3, score: 0.95}]->(round),
       (:Phrase {text: '=front <desk>'})-[:SAID_TO_BE {count: 4, denied: 0, score: 0.92}]->(:Phrase {text: 'flowy'}),
       (:RejectedSaid {noun: 'lemon', adjectives: ['zingy'], noun_synsets: ['00000001-n'], adjective_synsets: ['-'],
                       relations: [''], counts: [1], denied: [0], scores: [0.25], harmful: [false]})
"""


@pytest.fixture(scope="module")
def told(odd, tmp_path_factory):
    """The store of awkward words. Until it has said rows, it is like one of format 1."""
    folder = tmp_path_factory.mktemp("before")
    with pytest.raises(StoreError, match="does not hold what its corpus says"):
        export(odd, "jsonl", folder / "out", SAID)
    odd.run(EDGES, write=True)
    return odd


@pytest.fixture
def exported(told, tmp_path):
    def exported(format, selection=SAID):
        export(told, format, tmp_path / format, selection)
        return tmp_path / format

    return exported


def test_tsv_always_has_what_is_said(exported):
    def lines(selection):
        text = (exported("tsv", selection) / "said.tsv").read_text("utf-8")
        return ["|".join(line.split("\t")[:9]) for line in text.splitlines()]

    assert lines(Selection(rejected=True)) == [
        "noun|noun_synset|relation|adjective|adjective_synset|count|denied|score|accepted",
        "lemon|00000001-n||round|00000003-a|0|3|0.95|true",
        "lemon|00000001-n|hasTaste|sour|00000001-a|5|1|0.99|true",
        "lemon|00000001-n|hasTaste|tart|00000001-a|2|0|0.9|true",
        "'=front <desk>|||flowy||4|0|0.92|true",
        "lemon|00000001-n||zingy||1|0|0.25|false",
    ]
    assert len(lines(Selection())) == 5 and len(lines(Selection(("taste",), min_score=0.95))) == 2


@pytest.mark.parametrize("format", [each for each in Format if each not in ("tsv", "parquet")])
def test_other_formats_have_it_only_if_asked_and_say_so(exported, format):
    assert "flowy" not in exported(format, Selection()).read_text("utf-8")
    text = exported(format).read_text("utf-8")
    assert "flowy" in text and "knife" not in text and "private words" not in text and text.count("said") >= 4
    assert "private words" in exported(format, Selection(said=True, snippets=True)).read_text("utf-8")


def test_tables_graphs_and_sentences(exported):
    table = pl.read_parquet(exported("parquet"))
    assert table.select("kind", "origin").unique().rows() == [("said", "said")] and table["denied"].sum() == 4
    graph = nx.read_graphml(exported("graphml"))
    assert sorted(type for _, type in graph.nodes(data="type")) == ["concept"] * 2 + ["synset"] * 3
    assert sorted(tail for *_, tail in graph.edges(data="tail")) == ["flowy", "round", "sour", "tart"]
    denial, claim, *_ = (json.loads(line)["sentence"] for line in exported("jsonl").read_text("utf-8").splitlines())
    assert denial.startswith("The text denies that") and claim.startswith("The text says that")
    assert claim.endswith("lemon is sour.")


@pytest.mark.parametrize(("format", "name"), [("turtle", "dump.ttl"), ("ntriples", "dump.nt")])
def test_rdf_has_no_typical_triple_and_none_for_a_denial(exported, tmp_path, format, name):
    store = Store()
    store.load(path=exported(format).rename(tmp_path / name))

    def ask(text):
        return sorted(row[0].value for row in store.query(text, prefixes=prefixes(BASE)))

    assert ask("SELECT ?label { ?noun kg:saidToBe/rdfs:label ?label }") == ["flowy", "sour"]
    assert ask("SELECT ?word { ?row a kg:Said ; kg:attribute kg:hasTaste ; kg:adjective ?word }") == ["sour", "tart"]
    assert ask("SELECT ?n { ?row kg:adjective 'round'@en ; kg:denied ?n }") == ["3"]
    assert not ask("SELECT ?noun { ?noun kg:hasTaste ?value }")
    assert ask("SELECT ?n { about:dataset void:triples ?n }") == [str(len(store))]
