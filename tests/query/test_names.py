import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cypher.errors import InputError
from kg.cli.asking import named
from kg.common.named import senses_of
from kg.common.names import Name, WordSense
from kg.query.browser import first_picture, query_of

FRUIT, BOTH = ["lemon#n#1"], ["lemon#n#1", "lemon#n#2"]


def test_every_way_of_naming(tiny):
    expected = {
        **dict.fromkeys(["lemon", " LEMONS ", "lemon#n", "/c/en/lemon", "/c/en/lemon/n/wn/food"], BOTH),
        **dict.fromkeys(["lemon#n#1", "Lemon.n.01", "07749582-n", "n07749582", "lemon%1:13:01::"], FRUIT),
        **{
            text: ["ice_cream#n#1"]
            for text in ["Ice  Creams", "ice_cream", "ice-cream", "/c/en/ice_cream", "ice cream#n#1"]
        },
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
    for text in [
        "",
        "zzz",
        "02368787-a",
        "lemon#a#1",
        "/c/en/lemon/v",
        "/c/fr/lemon",
        "n99999999",
        "'}) RETURN 1 //",
        "\udcff",
    ]:
        with pytest.raises(InputError, match=r"has no noun .*\.$"):
            tiny.senses(text)
    with pytest.raises(InputError, match="Did you mean 'smartphone'"):
        tiny.show("smartfone")


def test_nltk_numbers_satellites_on_their_own():
    rows = [WordSense(str(n), f"hot#a#{n}", "", ["hot"], n, satellite=n > 2) for n in (1, 2, 3, 4)]
    for text, name in [("hot.s.02", "hot#a#4"), ("hot.a.02", "hot#a#2"), ("hot#a#3", "hot#a#3")]:
        assert [sense.name for sense in Name.parse(text, "a").select({"hot#a": rows}, "a")] == [name]


@pytest.mark.parametrize(
    ("text", "pos", "meant"),
    [
        ("tart%3:00:00:sour:00", "a", "tart#a#1"),
        ("above%5:00:00:preceding(a):00", "a", "above#a#1"),
        ("above%5:00:00:preceding:00", "a", "above#a#1"),
        ("wine glass", "n", "wineglass"),
        ("wine-glasses", "n", "wineglass"),
        ("TVs", "n", "tv"),
    ],
)
def test_spellings_in_real_use(text, pos, meant):
    assert senses_of(text, pos) == senses_of(meant, pos) != []


def test_what_is_no_plural_and_no_noun():
    assert [senses_of(text, "n") for text in ("was", "its", "has", "tart%3:00:00:sour:00")] == [[]] * 4
    paris = {"paris#n": [WordSense("1", "paris#n#1", "", ["Paris"], 1, proper=True, instance=True)]}
    assert [len(Name.parse(text, "n").select(paris, "n")) for text in ("paris", "parises")] == [1, 0]


def test_browser_draws_the_sense_that_was_named(tiny):
    assert tiny.cypher(query_of(first_picture(tiny, "lemon#n#2"))) == []
    assert (
        len(tiny.cypher(query_of(first_picture(tiny, "lemon#n#1"))))
        == len(tiny.cypher(query_of(first_picture(tiny, "lemon"))))
        == 4
    )


def test_a_file_of_nouns_loses_none(tmp_path):
    (tmp_path / "nouns").write_text(
        "lemon, snow\nice cream\tgoose\nn01440764 tench, Tinca tinca\nn07749582,n07739125\n"
    )
    expected = ["lemon", "snow", "ice cream", "goose", "n01440764", "n07749582", "n07739125"]
    assert named(None, str(tmp_path / "nouns"), "utf-8") == expected


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text() | st.text("lemons#.%n0123456789-_: "))
def test_any_text_parses_to_words_as_they_are_stored(text):
    name = Name.parse(text, "n")
    assert not (name.words and name.synset)
    assert all("_" not in word and word.encode().decode() == word for word in name.words)
