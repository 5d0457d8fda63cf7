"""English from the whole of WordNet."""

import pytest

from kg.export.english import English, indefinite, with_ing
from kg.export.sentences import Sentences
from loaders.wordnet.database import wordnet


@pytest.fixture(scope="module")
def sentences():
    return Sentences(English(wordnet().synsets, wordnet().senses))


@pytest.mark.parametrize(
    "phrase",
    [
        *(
            "a lemon",
            "an apple",
            "an hour",
            "a uniform",
            "a kumquat",
            "a lens",
            "a bus",
            "a board of directors",
        ),
        *("coffee", "snow", "furniture", "peanut butter", "physics"),
        *("the sun", "the Nile", "Paris", "a Bible", "the genus Verbascum"),
    ],
)
def test_singular_nouns(sentences, phrase):
    lemma = phrase.lower().removeprefix("a ").removeprefix("an ").removeprefix("the ")
    found = sentences.english.noun(lemma)
    assert (found.text, found.plural) == (phrase, False)


def test_the_sense_decides(sentences):
    senses = wordnet().ids(["glass#n#1"])[0], wordnet().ids(["chicken#n#2"])[0]
    assert [sentences.english.noun(*pair).text for pair in zip(["glass", "chicken"], senses, strict=True)] == [
        "glass",
        "a chicken",
    ]


def test_spelling():
    verbs = ["run", "make", "see", "die", "open", "begin", "play", "be", "fix", "visit"]
    assert (
        " ".join(map(with_ing, verbs)) == "running making seeing dying opening beginning playing being fixing visiting"
    )
    assert [indefinite(word)[:2] for word in ("umbrella", "unit", "uninformed man", "ewe", "FBI agent")] == [
        "an",
        "a ",
        "an",
        "a ",
        "an",
    ]


@pytest.mark.parametrize(
    ("fact", "sentence"),
    [
        ("knife/UsedFor/cut bread", "A knife is used to cut bread."),
        ("scissors/UsedFor/cut", "Scissors are used to cut."),
        ("jean/MadeOf/denim", "Jeans can be made of denim."),
        ("car/UsedFor/transportation", "A car is used for transportation."),
        ("insect/HasA/six leg", "An insect has six legs."),
        ("people/Desires/sleep", "People want to sleep."),
        ("apple/ReceivesAction/eat", "You can eat an apple."),
        ("car/ReceivesAction/driven", "A car can be driven."),
        ("read book/HasPrerequisite/turn on lamp", "Reading a book requires turning on a lamp."),
        ("milk/StoredIn/bottle", "Milk is stored in a bottle."),
        ("trousers/smells like/smoke", "Trousers smell like smoke."),
        ("cat/NotDesires/bath", "A cat does not want a bath."),
        ("dog/HasOwner/person", "A dog has as owner a person."),
    ],
)
def test_facts(sentences, fact, sentence):
    assert sentences.fact(*fact.split("/")) == sentence
