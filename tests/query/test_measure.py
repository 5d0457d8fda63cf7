"""Asking for lengths and masses."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pyoxigraph import Store
from typer.testing import CliRunner

import kg
from cypher.errors import InputError, StoreError
from kg.cli import app
from kg.export import Selection, export
from kg.export.vocabulary import prefixes
from kg.query.magnitudes import chance_of_more
from kg.query.records import Magnitude

MAGNITUDES = st.builds(lambda v, f: Magnitude(v, v / f, v * f), st.floats(1e-20, 1e30), st.floats(1, 100))


def names(answers):
    return [each.sense.name for each in answers]


@settings(max_examples=100, derandomize=True, deadline=None)
@given(MAGNITUDES, MAGNITUDES)
def test_the_chances_of_both_orders_add_up_to_one(one, other):
    chance = chance_of_more(one, other)
    assert chance + chance_of_more(other, one) == pytest.approx(1)
    assert chance >= 0.5 if one.value >= other.value else chance <= 0.5


def test_a_build_without_magnitudes_says_what_to_do(tiny):
    assert tiny.compare("lemon", "lime").orders == ()
    with pytest.raises(StoreError, match="kg build"):
        tiny.measure("lemon")


def test_the_likeliest_physical_sense_comes_first(measured):
    assert measured.measure("Lemons")[0].mass == Magnitude(0.1, 0.05, 0.2)
    measured.cypher("MATCH (n:Noun {name: 'lemon#n#2'}) SET n.likeliest_for = ['lemon']", write=True)
    answers = measured.measure_many(["lemon", "vinegar", "zzz"])
    assert {text: names(senses) for text, senses in answers.items()} == {
        "lemon": ["lemon#n#2", "lemon#n#1"],
        "vinegar": ["vinegar#n#1"],
    }
    assert answers["vinegar"][0].length is None


def test_find_within_limits(measured):
    assert names(measured.find("sour", lighter_than="80 g")) == ["lime#n#1"]
    assert names(measured.find(larger_than="a lime", smaller_than="6 feet")) == ["goose#n#1", "lemon#n#1"]
    assert names(measured.find(kind="fruit", heavier_than="1 g", limit=1)) == ["lemon#n#1"]
    assert names(measured.find(larger_than="lime", min_score=0.9, limit=2)) == ["goose#n#1", "lemon#n#2"]
    [lemon] = measured.find("sour", facts=[("UsedFor", "make")], lighter_than="200 g")
    assert (lemon.facts[0].tail, lemon.orders[0].score) == ("make lemonade", pytest.approx(0.9))
    for text in ["3 m", "0 kg", "5", "vinegar", "goose", "zzz", ""]:
        with pytest.raises(InputError):
            measured.find("sour", heavier_than=text)


def test_the_commands(measured, server):
    def rows(*arguments):
        arguments = [*arguments, "--kb", str(server.path), "--format", "json"]
        return json.loads(CliRunner().invoke(app, arguments, catch_exceptions=False).stdout)

    assert [list(row.values())[:4] for row in rows("measure", "goose")] == [["goose", "01855672-n", 0.9, None]]
    assert [row["word"] for row in rows("find", "--heavier-than", "half a ton")] == ["lemon"]
    [heavier] = rows("compare", "lime", "lemon", "-r", "weight")
    assert (heavier["of"], heavier["adjective"]) == ("lemon#n#1", "heavier")
    assert heavier["magnitudes"] == "lime#n#1 60 g, lemon#n#1 100 g"
    assert heavier["first"] == pytest.approx(1 - heavier["second"]) and 0.7 < heavier["second"] < 0.8
    assert [order.comparative for order in measured.compare("goose", "lime").orders] == ["larger"]


def test_rdf_has_units(measured, tmp_path):
    export(measured.graph, None, tmp_path / "dump.ttl", Selection(), "urn:x:")
    (store := Store()).load(path=tmp_path / "dump.ttl")
    text = """SELECT ?value ?high { ?goose kg:name "goose#n#1" ; kg:length
        [ qudt:numericValue ?value ; qudt:unit unit:M ; kg:high ?high ] }"""
    assert [[float(term.value) for term in row] for row in store.query(text, prefixes=prefixes("urn:x:"))] == [
        [0.9, 1.8]
    ]


def test_a_build_measures_things_but_no_materials(small_kb):
    with kg.open(small_kb.path) as kb:
        assert [order.score > 0.99 for order in kb.compare("elephant", "lemon").orders] == [True, True]
        assert kb.measure("water")[0].length is None
        fruits = [kb.measure(each.sense.id)[0] for each in kb.find(kind="edible_fruit#n#1", larger_than="1 nm")]
    estimated = sorted(each.length.value for each in fruits if each.length.inferred)
    assert len(estimated) > 20 and 0.02 < estimated[len(estimated) // 2] < 0.12
    assert all(each.length.low < each.length.value < each.length.high for each in fruits)
