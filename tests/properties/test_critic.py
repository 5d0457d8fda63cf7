"""The parts of the critic that need no database."""

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kg.common.learning import Trees, fit_regression, folds_of, held_out, regression
from kg.labels import shipped
from kg.properties.critic import given_label
from kg.properties.relations import Schema
from kg.properties.text import related_pairs
from loaders.meaning.descriptions import OF_THE_THING, descriptions
from loaders.support.matrices import Matrix, symmetric
from loaders.wordnet.database import wordnet


@pytest.mark.parametrize(
    ("noun", "adjective", "of_the_thing"),
    [
        ("lemon#n#1", "yellow", True),  # yellow oval fruit with juicy acidic flesh
        ("lemon#n#1", "juicy", False),
        ("giraffe#n#1", "small", False),  # having a spotted coat and small horns
        ("curassow#n#1", "large", True),  # large crested arboreal game bird
    ],
)
def test_a_gloss_describes_the_thing_or_something_else(noun, adjective, of_the_thing):
    [role] = descriptions().filter(synset=wordnet().ids([noun]).item(), word=adjective)["role"]
    assert (role in OF_THE_THING) == of_the_thing


def test_the_labels_name_real_senses_and_relations():
    assertions, ranges, synsets = shipped("assertions"), shipped("ranges"), set(wordnet().synsets["id"])
    assert {*assertions["noun_synset"], *assertions["adjective_synset"], *ranges["adjective_synset"]} <= synsets
    assert not assertions.select("noun_synset", "adjective_synset").is_duplicated().any()
    assert set(assertions["label"]) == {"T", "P", "W"}
    assert set(ranges["relation"]) == {"none", *(relation.name for relation in Schema.parse().relations)}


@settings(max_examples=50, deadline=None, derandomize=True)
@given(st.floats(0, 1), st.sampled_from(["typical", "meaningful"]))
def test_a_better_label_gives_a_better_chance_and_none_changes_nothing(chance, question):
    typical, possible, wrong, unlabelled = given_label(question, [chance] * 4, pl.Series(["T", "P", "W", None]))
    assert 1 > typical > possible > wrong > 0
    assert unlabelled == chance


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.sets(st.tuples(st.integers(0, 7), st.integers(0, 2)), min_size=1), st.integers(0, 99))
def test_pairs_are_joined_if_their_nouns_are_and_their_adjective_is_the_same(pairs, seed):
    nouns = symmetric(Matrix(np.triu(np.random.default_rng(seed).integers(0, 3, (8, 8)), 1), dtype=np.float32))
    noun, adjective = np.array(sorted(pairs)).T
    expected = nouns.toarray()[np.ix_(noun, noun)] * (adjective[:, None] == adjective)
    assert (related_pairs(noun, adjective, nouns).toarray() == expected).all()


def test_held_out_trees_learn_a_signal_but_not_noise():
    random = np.random.default_rng(0)
    signals = pl.DataFrame({"a: value": random.random(2000)})
    folds, noise = folds_of(map(str, range(2000))), random.random(2000) < 0.5
    for truth, least, most in [(signals["a: value"].to_numpy() > 0.5, 0.95, 1), (noise, 0.45, 0.55)]:
        chances = held_out(
            folds, lambda out, y=truth: Trees.fit(signals.filter(~out), y[~out], 30).chances(signals.filter(out))
        )
        assert least <= ((chances > 0.5) == truth).mean() <= most


def test_a_regression_recovers_the_weights_behind_its_labels():
    random = np.random.default_rng(0)
    signals, weights = pl.DataFrame({"x": random.normal(size=20_000)}), {"bias": -1, "x": 2}
    truth = random.random(len(signals)) < regression(signals, weights)
    assert fit_regression(signals, truth) == pytest.approx(weights, abs=0.1)
