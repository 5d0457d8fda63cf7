"""Each kind of sentence that the scan must read, and the user's own words and groups."""

import polars as pl
import pytest

from loaders.candidates import counting
from loaders.candidates.counting import CountCandidates, candidates
from loaders.corpus.scan import labelled
from loaders.corpus.tokens import tokenize, tokenize_groups
from loaders.corpus.vocabulary import vocabulary

JOB = CountCandidates(own_adjectives=True)


def table(tokens):
    return candidates(JOB.merge(labelled(JOB.count(tokens), "sample")))


def read(text):
    """`noun adjective` for each pair that is stated, and `noun not adjective` for each that is denied."""
    rows = table(tokenize(text, vocabulary()))["noun", "adjective", "count", "negated"].rows()
    stated = {f"{noun} {adjective}" for noun, adjective, count, _ in rows if count}
    return stated | {f"{noun} not {adjective}" for noun, adjective, _, negated in rows if negated}


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("This is not a quiet street.", {"street not quiet"}),
        ("It isn't a very warm coat.", {"coat not warm"}),
        ("We heard no loud music.", {"music not loud"}),
        ("I do not believe that the river is deep.", {"river not deep"}),
        ("The towels werent dry.", {"towel not dry"}),
        ("The knife is no longer sharp.", {"knife not sharp"}),
        ("The sofa was not at all comfortable.", {"sofa not comfortable"}),
        ("The tea was neither hot nor strong.", {"tea not hot", "tea not strong"}),
        ("The view didn't look that good.", {"view not good"}),
        ("It was not only a cheap meal.", {"meal cheap"}),
    ],
)
def test_denials(text, pairs):
    assert read(text) == pairs


@pytest.mark.parametrize(
    "text",
    [
        "The coffee could have been stronger.",
        "The waiter couldn't be nicer.",
        "If the road is icy, stay at home.",
        "I wish the sleeves were longer.",
        "I wish it had a bigger pocket.",
        "Make sure that the pan is hot.",
        "Does the milk smell sour?",
        "Is it a safe street?",
    ],
)
def test_what_is_only_supposed_gives_no_pair(text):
    assert read(text) == set()


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("If you ask me, the road is icy.", {"road icy"}),
        ("The milk is sour, isn't it?", {"milk sour"}),
        ("The skirt was a little tight.", {"skirt tight"}),
        ("The curry was super spicy.", {"curry spicy"}),
        ("Parking was expensive.", {"parking expensive"}),
        ("The sheets and the towels were dirty.", {"sheet dirty", "towel dirty"}),
        ("I bought a lamp and the bulbs were dim.", {"bulb dim"}),
        ("The lamp on the desk by the window is bright.", {"lamp bright"}),
        ("The smell of the oil and the garlic was strong.", {"smell strong"}),
        ("The coat that I bought was warm.", {"coat warm"}),
        ("She wants a coat that is warm.", {"coat warm"}),
        ("The dress fits well and is soft.", {"dress soft"}),
        ("The dress is tight in the waist but comfortable.", {"dress tight", "dress comfortable"}),
        ("The spices used in this stew are mild.", {"spice mild"}),
        ("The lining is pretty - not flimsy.", {"lining pretty", "lining not flimsy"}),
        ("They gave us a clean room with hot water, and a hot dog.", {"room clean", "water hot"}),
        ("The jeans are tapered. The beans are boiled in water.", {"jean tapered"}),
        ("This means the oven is hot.", {"oven hot"}),
        ("Peeling onions is tedious.", set()),
        ("The hotel is easy to find.", set()),
        ("The clerk was rude to us.", {"clerk rude"}),
        ("Bathroom very small.", {"bathroom small"}),
        ("They sell sugar free biscuits.", set()),
        ("Hungry children cooked potatoes.", {"child hungry"}),
        ("Lovely Garden And Helpful Owners", {"garden lovely", "owner helpful"}),
        ("We walked along Long Street.", set()),
        ("very warm\nsleeves are short.", {"sleeve short"}),
        ("The bed was soft - the street was noisy.", {"bed soft", "street noisy"}),
    ],
)
def test_statements(text, pairs):
    assert read(text) == pairs


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Our WiFi is fast, but their wifi was weak.", {"wifi fast", "wifi weak"}),
        ("The chatbots were useless.", {"chatbot useless"}),
        ("The wi-fi was weak.", {"wi-fi weak"}),
        ("The skirt is very flowy.", {"skirt flowy"}),
        ("We think Zorblat is rude. The 42 was late.", set()),
    ],
)
def test_words_that_wordnet_lacks_or_capitalises(text, pairs):
    assert read(text) == pairs


def test_a_phrase_is_kept_beside_its_head_once_it_is_frequent():
    reviews = [f"The front desk was {word}." for word in ("busy", "rude", "slow", "helpful", "polite")]
    assert {"front desk busy", "desk busy"} <= read(" ".join(reviews))
    assert read(reviews[0]) == {"desk busy"}


def test_past_the_limit_only_rare_unknown_words_are_forgotten(monkeypatch):
    monkeypatch.setattr(counting, "OWN_ROWS", 10)
    rare = " ".join(f"The blorp{letter}let is heavy." for letter in "abcdefghijklmnop")
    assert read(rare + " The box is heavy." + " The smartwatch is heavy." * 3) == {"box heavy", "smartwatch heavy"}


def test_groups_share_out_the_counts_and_change_nothing_else():
    texts = pl.Series(["The bed was soft", None, "A soft bed. The bed isn't soft.", "A soft bed.", "A red door."])
    found = table(tokenize_groups(texts, pl.Series(["inn", "inn", "hut", "inn", None]), vocabulary()))
    by_group = found.select("noun", "^group.*$")
    assert by_group.rows() == [("bed", ["hut", "inn"], [1, 2], [1, 0]), ("door", [], [], [])]
    assert found.drop("^group.*$").equals(table(tokenize(texts.str.join("\n\n").item(), vocabulary())))
