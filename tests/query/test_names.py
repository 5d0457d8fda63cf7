import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cypher.errors import InputError
from kg.common.names import Name

FRUIT, BOTH = ["lemon#n#1"], ["lemon#n#1", "lemon#n#2"]


def test_every_way_of_naming(tiny):
    expected = {
        **dict.fromkeys(["lemon", " LEMONS ", "lemon#n"], BOTH),
        **dict.fromkeys(["lemon#n#1", "Lemon.n.01", "07749582-n", "n07749582", "lemon%1:13:01::"], FRUIT),
        **{text: ["ice_cream#n#1"] for text in ["Ice  Creams", "ice_cream", "ice-cream", "ice cream#n#1"]},
        "stinker": ["lemon#n#2"],
        "geese": ["goose#n#1"],
        "citruses": ["citrus#n#1"],
        "Crème brûlée": ["creme_brulee#n#1"],
        "jack-o\u2019-lanterns": ["jack-o'-lantern#n#1"],
    }
    assert {text: [sense.name for sense in tiny.senses(text)] for text in expected} == expected
    assert [(sense.name, sense.word) for sense in tiny.senses("tart", "a")] == [("sour#a#1", "tart")]
    assert tiny.senses("02368787-s", "a") == tiny.senses("sour.a.01", "a")


def test_unknown_names_get_suggestions(tiny):
    for text, meant in [
        ("lemmon", "lemon"),
        ("elmon", "lemon"),
        ("lemon#n#7", "lemon"),
        ("old goose", "goose"),
    ]:
        with pytest.raises(InputError, match=f"Did you mean '{meant}'"):
            tiny.senses(text)
    for text in ["", "zzz", "02368787-a", "lemon#a#1", "n99999999", "'}) RETURN 1 //", "\udcff"]:
        with pytest.raises(InputError, match=r"has no noun .*\.$"):
            tiny.senses(text)
    with pytest.raises(InputError, match="Did you mean 'smartphone'"):
        tiny.show("smartfone")


def test_nltk_numbers_satellites_on_their_own():
    rows = [[str(n), f"hot#a#{n}", "", ["hot"], n, "", False, n > 2] for n in (1, 2, 3, 4)]
    for text, name in [("hot.s.02", "hot#a#4"), ("hot.a.02", "hot#a#2"), ("hot#a#3", "hot#a#3")]:
        assert [sense.name for sense in Name.parse(text, "a").select({"hot#a": rows}, "a")] == [name]


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text() | st.text("lemons#.%n0123456789-_: "))
def test_any_text_parses_to_words_as_they_are_stored(text):
    name = Name.parse(text, "n")
    assert not (name.words and name.synset)
    assert all("_" not in word and word.encode().decode() == word for word in name.words)
