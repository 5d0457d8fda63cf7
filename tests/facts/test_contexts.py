import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loaders.corpus.tokens import tokenize
from loaders.corpus.vocabulary import vocabulary
from loaders.facts.arguments import concept_texts
from loaders.facts.contexts import Pairs, pattern_texts
from loaders.facts.layout import Patterns
from loaders.facts.matches import Extract


def patterns(text):
    """(first argument, second argument, pattern) for every pattern of the text."""
    pairs = Pairs.of(tokenize(text, vocabulary()))
    left, right = (concept_texts(pl.Series(side.concept)) for side in (pairs.left, pairs.right))
    return {
        (left[int(pair)], right[int(pair)], text)
        for at, found in pairs.patterns()
        for pair, text in zip(at, pattern_texts(found, np.zeros(len(at), bool)), strict=True)
    }


def test_every_prefix_and_suffix_that_fits_in_five_words():
    found = {text for *pair, text in patterns("They came with dogs or animals to us") if pair == ["dog", "animal"]}
    stem = "<X:NNS> or <Y:NNS>"
    assert found == {
        stem,
        f"with {stem}",
        f"came with {stem}",
        f"{stem} to",
        f"{stem} to us",
        f"with {stem} to",
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "Knives are often used to cut fresh bread.",
            ("knife", "cut bread", "<X:NNS> are used to <Y:VB NN>"),
        ),
        ("A mobile phone is a kind of device.", ("mobile phone", "device", "<X:NN> is a kind of <Y:NN>")),
        ("Animals such as cats, dogs and mice.", ("animal", "mouse", "<X:NNS> such as <Y:NNS>")),
        ("Peaches are sweet and juicy.", ("peach", "juicy", "<X:NNS> are <Y:JJ>")),
        ("The eagle's wing broke.", ("eagle", "wing", "<X:NN's> <Y:NN>")),
        ("Ducks can swim.", ("duck", "swim", "<X:NNS> can <Y:VB>")),
        ("He had a woollen coat.", ("wool", "coat", "<X:NN> <Y:NN>")),
    ],
)
def test_slots(text, expected):
    assert expected in patterns(text)


@pytest.mark.parametrize(
    "text",
    [
        "Penguins cannot fly.",
        "No pig can fly.",
        "I like birds. Fly away.",
        "We met Bill in the park. Bill can fly.",
    ],
)
def test_denials_names_and_other_sentences_make_no_pair(text):
    assert not [found for found in patterns(text) if found[1] == "fly" and found[0] != "park"]


WORDS = [
    "the",
    "dogs",
    "cat's",
    "bark",
    "and",
    ",",
    ".",
    "red",
    "cut",
    "wood",
    "in",
    "is",
    "not",
    "zzqx",
    "\n",
]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.sampled_from(WORDS), max_size=25))
def test_each_pattern_leads_back_to_its_stem(words):
    pairs = Pairs.of(tokenize(" ".join(words), vocabulary()))
    stems = pairs.stems().keys()
    for at, found in pairs.patterns():
        assert (found.stems().keys() == stems[at]).all()


@pytest.mark.parametrize("part_rows", [7, 1000])
def test_extraction_is_bounded_and_keeps_the_frequent_pairs(monkeypatch, part_rows):
    monkeypatch.setattr("loaders.facts.matches.PART_ROWS", part_rows)
    nouns = ["dog", "cat", "horse", "chair", "table", "lemon", "piano", "bottle"]
    text = " ".join(f"The {x} near the {y}." for x in nouns for y in nouns) + " The dog near the cat." * 3
    tokens = tokenize(text, vocabulary())
    keys = np.unique(Pairs.of(tokens).stems().keys())
    assert len(Extract(keys).merge(Extract(keys).count(tokens))) == 56
    bounded = Extract(keys, rows=10).merge(Extract(keys).count(tokens))
    assert len(bounded) == 10
    assert bounded["count"].max() == 4


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.integers(1, 2**20 - 1), min_size=3, max_size=3), st.integers(0, 15), st.integers(0, 15))
def test_a_packed_pattern_gives_back_its_words_and_tags(ids, left, right):
    before, between, after, none = (np.array([word], np.uint64) for word in (*ids, 0))
    stem = Patterns.of_stems(np.array([left]), np.array([right]), np.array([1]), [between, none, none, none])
    pattern = stem.with_prefix(before).with_suffix(after, np.array([2]))
    assert pattern.ids().tolist() == [[*ids, 0]]
    assert (pattern.left_tag, pattern.right_tag, pattern.before, pattern.after) == (left, right, 1, 1)
    assert pattern.stems().keys() == stem.keys()
