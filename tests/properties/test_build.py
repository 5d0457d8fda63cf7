"""A miniature build on a real Neo4j, and the commands that judge it."""

import csv
import io
import json

import polars as pl
import pytest

from cypher.store.manifest import FORMAT, manifests
from kg.common.intervals import wilson
from kg.common.named import senses_of
from kg.properties.antonyms import contested
from kg.properties.settings import read_weights
from loaders.wordnet.inventory import inventory


@pytest.fixture(scope="module")
def graph(small_kb):
    with small_kb.connect() as graph:
        yield graph


@pytest.fixture
def ask(kg_cli, small_kb):
    return lambda *arguments: json.loads(kg_cli(*arguments, "--kb", small_kb.path, "--format", "json").stdout)


def ranges_of(graph, word, number):
    text = """MATCH (:Word {id: $id})-[:HAS_SENSE {number: $number}]->()-[:IN_RANGE]->(r) RETURN r.name AS name"""
    return {row["name"] for row in graph.rows(text, id=f"{word}#a", number=number)}


def test_ranges_tell_senses_apart(graph):
    assert ranges_of(graph, "hot", 9) == {"hasTaste"}
    assert ranges_of(graph, "hot", 1) == {"hasTemperature"}
    assert ranges_of(graph, "green", 1) == {"hasColor"}
    assert "hasColor" not in ranges_of(graph, "green", 2)


def test_a_typed_edge_is_an_accepted_assertion(graph):
    rows = graph.rows(
        "MATCH (:Noun {name: 'lemon#n#1'})-[r:HAS_COLOR]->(a) RETURN a.name AS name ORDER BY r.score DESC"
    )
    assert rows[0]["name"] == "yellow#a#1"
    [row] = graph.rows(
        """MATCH (n:Noun)-[r]->(:Adjective) WHERE r.relation IS NOT NULL AND NOT r:SAID_TO_BE
        MATCH (relation:Relation {name: r.relation})
        RETURN min(r.score) AS least, count(*) AS all, sum(toInteger(r.inferred)) AS inferred,
          sum(toInteger(EXISTS { (n)-[:IN_DOMAIN]->(relation) })) AS in_domain"""
    )
    assert row["least"] >= manifests(graph)["properties"].details["settings"]["min_score"]
    assert 0 < row["inferred"] < row["all"] == row["in_domain"]


def test_evidence_goes_to_the_sense_that_it_is_about(graph):
    text = """MATCH (:Word {id: 'lemon#n'})-[:HAS_SENSE]->(n)-[:HAS_TASTE]->(a) WHERE 'sour' IN a.lemmas
        RETURN n.lexname AS kind"""
    kinds = {row["kind"] for row in graph.rows(text)}
    assert "noun.food" in kinds
    assert not kinds & {"noun.plant", "noun.artifact"}


def test_the_store_records_its_making(graph):
    manifest = manifests(graph)["properties"]
    assert manifest.format == FORMAT
    assert [source["name"] for source in manifest.details["inputs"]] == ["corpus.txt"]
    assert manifest.details["settings"]["method"] == "mended"
    assert all(row["range"] for row in manifest.details["summary"])


def test_explains_a_belief(ask):
    reasons = ask("explain", "lemons", "sour")
    assert reasons[0]["text"].startswith("the corpus says so")
    assert reasons[1]["text"].startswith("accepted, attested")
    assert any(r["text"].startswith("Lemons taste sour") and r["source"] == "corpus.txt" for r in reasons)
    assert {"pattern", "senses", "gloss"} <= {reason["kind"] for reason in reasons}


def test_explains_why_a_stereotype_is_rejected(ask):
    reasons = ask("explain", "woman", "weak")
    assert not any(reason["text"].startswith("accepted") for reason in reasons)
    assert any("safety rules" in reason["text"] for reason in reasons)


def test_disambiguates_unseen_phrases_and_abstains(ask):
    rows = ask("disambiguate", "Yellow geese", "a cold hammer", "political apple", "zzz")
    assert [row["relation"] for row in rows] == ["hasColor", "hasTemperature", None, None]
    assert (rows[0]["adjective"], rows[0]["noun"]) == ("yellow#a#1", "goose#n#1")


def test_a_labelled_sample_can_be_evaluated(ask, kg_cli, small_kb, tmp_path):
    drawn = kg_cli("sample", "-n", 10, "-r", "color,size", "--kb", small_kb.path).stdout
    rows = list(csv.DictReader(io.StringIO(drawn), delimiter="\t", quoting=csv.QUOTE_NONE))
    with (tmp_path / "judged.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
        writer.writeheader()
        writer.writerows(row | {"label": "no" if nth < 5 else "yes"} for nth, row in enumerate(rows))
    figures = {row["method"]: row for row in ask("evaluate", tmp_path / "judged.csv")}
    assert list(figures) == [
        "this build",
        "paper",
        "attributes",
        "expanded attributes",
        "glosses",
        "most frequent sense",
        "independence",
    ]
    ours = figures["this build"]
    assert (ours["rows"], ours["precision"], ours["recall"]) == (20, 0.75, 1)
    assert (ours["precision_low"], ours["precision_high"]) == (0.531, 0.888)


def test_ranges_can_be_evaluated(ask, tmp_path):
    (tmp_path / "r.tsv").write_text("sour\ttaste\t1\nred\thasColor\t1\nred\ttaste\t0\nheavy\tcolor\t1\n")
    [row] = ask("evaluate", "--ranges", "--no-baselines", tmp_path / "r.tsv")
    assert (row["precision"], row["recall"]) == (1, 0.667)


def test_fit_measures_the_users_labels_apart_and_writes_weights(ask, tmp_path):
    (tmp_path / "mine.tsv").write_text("lemon\tsour\t1\nlemon\tblue\t0\nsnow\twhite\t1\n")
    rows = ask("fit", tmp_path / "mine.tsv", "--no-encoder", "-o", tmp_path / "w.json")
    figures = {row["source"]: row for row in rows}
    assert figures["mine"]["rows"] == 3
    assert figures["kg/labels"]["ap"] > 0.65
    fitted = read_weights(tmp_path / "w.json")["text"]
    assert fitted != read_weights()["text"]
    assert 0.5 < fitted["critic: typical"] < 1.5


def test_wilson_interval():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe 1998, table I


def test_the_weaker_of_two_opposites_gives_way_but_colours_mix():
    values = {"hasWeight": ("heavy#a#1", "light#a#1"), "hasColor": ("black#a#1", "white#a#1")}
    adjectives = inventory("a").senses
    rows = [
        {"relation": relation, "noun": 0, "adjective": adjectives.index_of(senses_of(name, "a")[0]), "score": score}
        for relation, names in values.items()
        for name, score in zip(names, (0.8, 0.6), strict=True)
    ]
    assert contested(pl.DataFrame(rows).with_columns(label=None))["score"].to_list() == pytest.approx(
        [0.8, 0.12 / 0.52, 0.8, 0.6]
    )


def test_explains_that_an_opposite_won(ask):
    assert any(reason["text"].startswith("its opposite, ") for reason in ask("explain", "lemon", "sweet#a#1"))
