"""WordNet's tables, and what is derived from them."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from loaders.meaning import glosses
from loaders.meaning.relatedness import hirst_st_onge, leacock_chodorow
from loaders.meaning.vectors import encode
from loaders.meaning.words import usual_words
from loaders.support.matrices import nearest, products, strongest
from loaders.wordnet.database import wordnet
from loaders.wordnet.inventory import inventory


def synset(name):
    return wordnet().ids([name]).item()


def test_is_princetons():
    net = wordnet()
    assert (len(net.synsets), len(net.senses)) == (117_659, 206_941)
    assert net.senses.filter(word="hot", number=9)["synset", "key"].row(0) == ("02397732-a", "hot%5:00:00:tasty:00")
    lemon = net.synsets.filter(id="07749582-n").row(0, named=True)
    assert (lemon["name"], lemon["gloss"]) == ("lemon#n#1", "yellow oval fruit with juicy acidic flesh")
    assert synset("lemon#n#1") in net.under(["edible_fruit#n#1"])


def test_glosses_tell_what_defines_from_what_is_lacking():
    def places(name):
        return dict(glosses.mentions().filter(synset=synset(name))["word", "place"].rows())

    assert places("lemon#n#1") == {
        "yellow": "defining",
        "oval": "defining",
        "juicy": "definition",
        "acidic": "definition",
    }
    assert "woody" not in places("herb#n#1")
    assert places("hot#a#9")["salsa"] == "example"


def test_path_measures():
    def between(measure, pos, *names):
        return measure[tuple(inventory(pos).senses.index_of(synset(name)) for name in names)]

    nouns, adjectives = leacock_chodorow(inventory("n")), hirst_st_onge(inventory("a"))
    assert between(nouns, "n", "lemon#n#1", "citrus#n#1") == pytest.approx(np.log(19) / np.log(38))
    assert between(nouns, "n", "lemon#n#1", "orange#n#1") == pytest.approx(np.log(38 / 3) / np.log(38))
    assert between(adjectives, "a", "hot#a#1", "cold#a#1") == 7 / 8
    assert between(adjectives, "a", "red#a#1", "green#a#1") == 6 / 8


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 1000), st.integers(1, 6))
def test_top_k_and_sampled_products_agree_with_dense_algebra(seed, k):
    values = sparse.random_array((60, 12), density=0.3, rng=seed, format="csr", dtype=np.float32)
    dense = (values @ values.T).toarray()
    np.fill_diagonal(dense, 0)
    for found in (nearest(values, k), strongest(sparse.csr_array(dense), k)):
        np.testing.assert_allclose(np.sort(found.toarray())[:, -k:], np.sort(dense)[:, -k:], rtol=1e-5)
        assert np.diff(found.indptr).max() <= k
    rows, columns = np.random.default_rng(seed).integers(0, 60, (2, 150))
    expected = (values @ values.T).toarray()[rows, columns]
    np.testing.assert_allclose(products(values, values.T.tocsr(), rows, columns), expected, rtol=1e-5)
    np.testing.assert_allclose(products(values.toarray(), values.T.toarray(), rows, columns), expected, rtol=1e-5)


def test_the_encoder_puts_like_with_like():
    lemon, lime, truck = encode(
        ["lemon: a sour yellow fruit", "lime: green citrus", "truck: a vehicle for heavy loads"]
    )
    assert lemon @ lime > lemon @ truck + 0.2


def test_a_sense_goes_by_the_word_that_people_use():
    words = dict(usual_words().select("id", "word").rows())
    assert len(words) == len(wordnet().synsets)
    assert [words[wordnet().ids([name]).item()] for name in ("lemony#a#1", "frump#n#1")] == ["tart", "frump"]
