"""The sense model on the whole of WordNet, without the encoder and without a store."""

import logging

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.labels import shipped
from kg.properties.relations import Relation
from kg.properties.senses import Usage, disambiguate, example_senses
from kg.properties.senses.readings import Readings
from kg.properties.senses.signals import labelled_phrases
from loaders.wordnet.inventory import inventory

CLOTHES = "dress shirt sweater skirt blouse jacket fabric sleeve top"
HILLS = "mountain hill slope ridge cliff valley peak summit top"


def corpus(nouns, adjectives):
    rows = [(noun, adjective, 3.0) for noun in nouns.split() for adjective in adjectives.split()]
    return pl.DataFrame(rows, ["noun", "adjective", "stated"], orient="row")


def best(pairs, noun, adjective):
    """The glosses of the likeliest senses."""
    phrase = pl.DataFrame({"noun": [noun], "adjective": [adjective]})
    row = disambiguate(phrase, Usage.of(pairs), encoder=False).sort("share").row(-1, named=True)
    return inventory("n").synsets["gloss"][row["noun"]], inventory("a").synsets["gloss"][row["adjective"]]


def test_a_nouns_sense_follows_the_corpus():
    def share_of_the_garment(nouns):
        phrase = pl.DataFrame({"noun": ["top"], "adjective": ["wide"]})
        rows = disambiguate(phrase, Usage.of(corpus(nouns, "white wide")), encoder=False)
        return rows.filter(inventory("n").synsets["gloss"].gather(rows["noun"]).str.contains("garment"))["share"].sum()

    assert share_of_the_garment(CLOTHES) > 0.9
    assert share_of_the_garment(HILLS) < 0.5


def test_an_adjectives_sense_follows_the_noun():
    pairs = corpus("rain suitcase", "heavy")
    assert "weight" in best(pairs, "suitcase", "heavy")[1]
    assert "weight" not in best(pairs, "rain", "heavy")[1]


def test_readings_keep_their_rows_and_pass_over_unknown_words():
    pairs = pl.DataFrame({"noun": ["lemon", "zzz", None, "ice"], "adjective": ["sour", "sour", "hot", "cold"]})
    found = disambiguate(pairs, Usage.of(corpus("lemon", "sour")), encoder=False)
    totals = found.group_by("candidate", maintain_order=True).agg(pl.sum("share"))
    assert totals["candidate"].to_list() == [0, 3]
    assert totals["share"].is_between(0.8, 1.001).all()
    assert "lemon" in inventory("n").synsets["lemmas"][found["noun"][0]]
    assert disambiguate(pairs[1:3], Usage.of(corpus("lemon", "sour")), encoder=False).is_empty()


@settings(max_examples=25, deadline=None, derandomize=True)
@given(st.lists(st.tuples(st.integers(0, 20_000), st.integers(0, 20_000)), min_size=1, max_size=8))
def test_every_pair_of_senses_is_one_reading(pairs):
    nouns, adjectives = np.array(pairs).T
    readings = Readings.of(nouns, adjectives)
    expected = [
        (pair, noun, adjective)
        for pair, words in enumerate(pairs)
        for noun in inventory("n").links.filter(word=words[0])["sense"]
        for adjective in inventory("a").links.filter(word=words[1])["sense"]
    ]
    assert list(zip(readings.pair, readings.senses("n"), readings.senses("a"), strict=True)) == expected
    shares = readings.shares(np.linspace(-900, 900, len(expected), dtype=np.float32))
    assert np.bincount(readings.pair, shares) == pytest.approx(1, abs=1e-5)


def test_examples_take_their_usual_senses_and_say_so(caplog):
    relations = [Relation("hasService", examples=("friendly", "dirty", "free#a#3"), custom=True)]
    with caplog.at_level(logging.INFO, "kg.properties.senses"):
        chosen = example_senses(relations, corpus("staff room", "friendly dirty"), encoder=False)
    assert {"friendly#a#1", "dirty#a#1"} <= set(inventory("a").synsets["name"].filter(chosen[:, 0]))
    assert "hasService: dirty is taken as dirty#a#1 (soiled" in caplog.text
    assert "(costing nothing)" in caplog.text


def test_labelled_senses_belong_to_their_words():
    assert not shipped("phrases").select("noun", "adjective").is_duplicated().any()
    for name in ("noun", "adjective"):
        senses = inventory(name[0]).net.senses.select(**{name: "word", f"{name}_synset": "synset"})
        assert labelled_phrases().join(senses, senses.columns, "anti").is_empty()
