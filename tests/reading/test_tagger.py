import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.tagger import train
from loaders.corpus.english import Kind, Tag
from loaders.corpus.tagger import Network, tagged
from loaders.corpus.tokens import tokenize
from loaders.corpus.vocabulary import vocabulary


def tags(text):
    return [Tag(int(tag)) for tag in tagged(tokenize(text, vocabulary())).tags if tag]


def test_a_word_is_tagged_by_its_neighbours():
    assert tags("The light is bright.") == [Tag.NOUN, Tag.PREDICATIVE]
    assert tags("She wore a light jacket.") == [Tag.VERB, Tag.ATTRIBUTIVE, Tag.NOUN]
    assert tags("They light the candles.") == [Tag.VERB, Tag.NOUN]


WORDS = ["the", "light", "Rose", "is", "flies", "very", ",", "blorping", "fast", "and", "12", "to"]
SENTENCES = st.lists(st.sampled_from(WORDS), max_size=9)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(SENTENCES.map(" ".join), SENTENCES.map(" ".join))
def test_no_sentence_changes_the_tags_of_another(first, second):
    assert tags(f"{first} . {second} .") == tags(f"{first} .") + tags(f"{second} .")


def test_every_sum_is_a_whole_number_that_its_type_holds():
    network = Network.shipped()
    largest_input = 5 * int(abs(network.vectors).max())  # word, suffix, profile, ending and capital
    assert largest_input <= np.iinfo(np.int8).max
    for weights in (network.hidden, network.hidden_bias, network.output, network.output_bias):
        assert (weights == weights.round()).all()
    units = largest_input * abs(network.hidden).sum(axis=0) + abs(network.hidden_bias)
    assert units.max() < 2**24  # float32 holds every whole number up to here


@pytest.mark.parametrize(
    ("form", "part", "lemma"),
    [
        ("berries", "noun", "berry"),
        ("leaves", "noun", "leaf"),
        ("people", "noun", "person"),
        ("wider", "adjective", "wide"),
        ("biggest", "adjective", "big"),
        ("baking", "verb", "bake"),
        ("seed", "verb", "seed"),
    ],
)
def test_lemmas(form, part, lemma):
    words = vocabulary()
    assert words.columns[part][words.id(form)] == words.id(lemma)


def test_the_recipe_learns_its_teachers_tags(tmp_path, monkeypatch):
    rows = ["The DET 3 det", "red ADJ 3 amod", "cup NOUN 4 nsubj", "looks VERB 0 ROOT", "red ADJ 4 acomp"]
    cells = [(number, *row.split()) for number, row in enumerate(rows, 1)]
    sentence = "".join(f"{n}\t{form}\t_\t{pos}\t_\t_\t{head}\t{arc}\t_\t_\n" for n, form, pos, head, arc in cells)
    (path := tmp_path / "teacher.conllu").write_text((sentence + "\n") * 100)
    t = train.taught(path)
    at = np.flatnonzero(~t.mask(Kind.FUNCTION))
    assert t.tags[at[:4]].tolist() == [Tag.ATTRIBUTIVE, Tag.NOUN, Tag.VERB, Tag.PREDICATIVE]
    monkeypatch.setattr(train, "BATCH", 16)
    network = train.rounded(train.trained(t, at))
    monkeypatch.setattr(Network, "shipped", lambda: network)
    assert (tagged(t).tags[at] == t.tags[at]).all()
