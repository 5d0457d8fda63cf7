"""Lengths and masses: how they are read, estimated, and held against adjectives."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.common.quantities import SI, Amount, amount
from kg.labels import shipped
from kg.properties.magnitudes import held_to
from kg.properties.magnitudes.adjectives import SCOPES
from kg.properties.magnitudes.glosses import comparatives, measures
from kg.properties.magnitudes.signals import weighted_mean
from kg.properties.magnitudes.stored import likeliest_senses
from loaders.support.matrices import Matrix
from loaders.wordnet.database import wordnet
from loaders.wordnet.inventory import inventory

seeded = settings(max_examples=100, derandomize=True, deadline=None)


def synset(name):
    return wordnet().ids([name])[0]


@pytest.mark.parametrize(
    ("text", "quantity", "value"),
    [
        ("1kg", "mass", 1),
        (" A  Kilogram ", "mass", 1),
        ("half a pound", "mass", 0.2268),
        ("1,500 lbs", "mass", 680.4),
        ("2e3 g", "mass", 2),
        ("6 feet", "length", 1.829),
        (".5 in.", "length", 0.0127),
    ],
)
def test_amounts_as_people_write_them(text, quantity, value):
    assert (amount(text).quantity, amount(text).value) == (quantity, pytest.approx(value, rel=1e-3))


@pytest.mark.parametrize("text", ["", "5", "foot", "a cat", "ant", "am", "-1 kg", "1,5 kg", "3 ms", "nan kg"])
def test_what_is_no_amount(text):
    assert amount(text) is None


@seeded
@given(st.sampled_from(list(SI)), st.floats(1e-20, 1e30))
def test_a_printed_amount_is_read_back_to_two_digits(quantity, value):
    again = amount(str(Amount(quantity, value)))
    assert (again.quantity, again.value) == (quantity, pytest.approx(value, rel=0.05, abs=0))


@pytest.mark.parametrize(
    ("gloss", "expected"),
    [
        ("bottom fish with spines; to 40 inches", {"length": 1.016}),
        ("a fish 20 to 30 feet long that weighs 3 kg", {"length": 9.144, "mass": 3}),
        ("a board 2 inches thick and up to 6 inches wide", {}),
        ("a unit equal in value 12 inches", {}),
    ],
)
def test_measures_in_glosses(gloss, expected):
    assert measures(gloss) == pytest.approx(expected)


def test_comparatives_in_glosses():
    gloss = "larger and heavier than a fox; about the size of an egg; smaller birds eat it"
    assert list(comparatives(gloss)) == [(1, ["fox"]), (0, ["egg"])]


def test_a_weighted_mean_passes_over_what_is_unknown():
    weights = Matrix(np.array([[1.0, 3.0, 5.0], [0, 0, 1]]))
    means = weighted_mean(weights, np.array([[0.0], [4.0], [np.nan]]))
    np.testing.assert_equal(means, [[3.0], [np.nan]])


def test_an_assertion_that_a_magnitude_contradicts_is_lowered_unless_gloss_or_label_says_so():
    bus, brush = synset("bus#n#1"), synset("toothbrush#n#1")
    light, heavy, small = map(synset, ["light#a#1", "heavy#a#1", "small#a#1"])
    magnitudes = pl.DataFrame({"noun": [bus, brush], "quantity": "mass", "value": [12000.0, 0.02]})
    rows = [
        (bus, light, False, None, 0.1),
        (brush, heavy, False, "P", 0.1),
        (bus, heavy, False, None, 0.9),
        (brush, light, False, None, 0.9),
        (bus, small, False, None, 0.9),  # It has no length here.
        (bus, light, True, None, 0.9),
        (bus, light, False, "T", 0.9),
    ]
    assertions = pl.DataFrame(rows, ["noun", "adjective", "in_gloss", "label", "expected"], orient="row")
    held = held_to(magnitudes, assertions.with_columns(score=0.9, salience=0.5))
    assert held["score"].to_list() == held["expected"].to_list()


def test_the_scopes_and_labels_name_real_senses():
    adjectives = [name for scope in SCOPES for name in scope.adjectives.split()]
    assert len(set(adjectives) & set(inventory("a").synsets["name"])) == len(adjectives)
    labels = shipped("magnitudes")
    assert labels["noun_synset"].is_unique().all()
    assert labels["noun_synset"].is_in(inventory("n").senses.implode()).all()
    assert min(labels["length_m"].min(), labels["mass_kg"].min()) > 0


def test_a_word_is_taken_in_its_likeliest_physical_sense():
    sized = shipped("magnitudes").drop_nulls("length_m")["noun_synset"]
    chosen = dict(likeliest_senses(sized).select("word", "id").rows())
    assert chosen["table"] == synset("table#n#2")  # not the table of data
    assert chosen["water"] == synset("water#n#1")  # a material, though later senses have a size
    pictured = shipped("pictured").filter(pl.col("word").is_in(list(chosen)))
    assert [chosen[word] for word in pictured["word"]] == pictured["noun_synset"].to_list()
