"""What is a candidate, and what is not."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loaders.candidates.counting import CountCandidates, candidates
from loaders.corpus.english import LINKING_VERBS
from loaders.corpus.scan import labelled, scan
from loaders.corpus.sources import find_sources
from loaders.corpus.tokens import tokenize
from loaders.corpus.vocabulary import vocabulary


def read(text):
    job = CountCandidates()
    return candidates(job.merge(labelled(job.count(tokenize(text, vocabulary())), "sample")))


def stated(text):
    return {
        f"{noun} {adjective}" for noun, adjective, count in read(text)["noun", "adjective", "count"].rows() if count
    }


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        ("Lemons are not sweet.", []),
        ("The water in the cup is cold.", ["water cold"]),
        ("She joined the Red Cross in New York.", []),
        ("I ate a hot dog near a black hole.", []),
        ("Take 2 lemons, each apple and the remaining flour.", []),
        ("He held a red wine glass.", []),
        ("They sell red brick houses.", ["brick red"]),
        ("We ate sweet, juicy peaches.", ["peach sweet", "peach juicy"]),
        ("Peaches are sweet and juicy.", ["peach sweet", "peach juicy"]),
        ("Geese are noisy.", ["goose noisy"]),
        ("In the morning the geese are noisy.", ["goose noisy"]),
        ("The apple was really very sweet.", ["apple sweet"]),
        ("Polar bears are not small but white.", ["polar bear white"]),
        ("Lemons are not only sour.", ["lemon sour"]),
        ("No lemon is blue.", []),
        ("The leaves are dark green.", ["leaf green"]),
        ("We saw larger dogs.", ["dog large"]),
        ("The jar is full of honey.", []),
        ("The soup is hot and cold drinks help.", ["soup hot", "drink cold"]),
        ("A lemon is a sour fruit.", ["lemon sour", "fruit sour"]),
        ("Try sour fruits such as lemons and limes.", ["fruit sour", "lemon sour", "lime sour"]),
        ("It was as cold as ice.", ["ice cold"]),
        ('She said, "Lemons are sour."', ["lemon sour"]),
        ('"It is late," Rose is tired of saying. "Go," Green men say.', []),
        ("I like the sour taste of lemons.", ["taste sour", "lemon sour"]),
        ("We use colors such as red and blue.", ["color red", "color blue"]),
    ],
)
def test_what_a_sentence_states(text, pairs):
    assert stated(text) == set(pairs)


def test_a_denial_is_evidence_against():
    [row] = read("Lemons are not sweet.").to_dicts()
    assert (row["noun"], row["adjective"], row["count"], row["negated"]) == ("lemon", "sweet", 0, 1)


@pytest.mark.parametrize("verb", LINKING_VERBS)
def test_every_linking_verb(verb):
    assert stated(f"The soup {LINKING_VERBS[verb][1].split()[0]} cold.") == {"soup cold"}


def test_patterns_and_snippets_are_kept():
    [row] = read("Lemons are sour. She cut a sour lemon. Lemons taste sour. He cut a sour lemon too.").to_dicts()
    assert dict(zip(row["patterns"], row["counts"], strict=True)) == {
        "NOUNs are ADJ": 1,
        "NOUN taste ADJ": 1,
        "ADJ NOUN": 2,
    }
    assert "Lemons are sour" in row["examples"]
    assert row["sources"] == ["sample"] * 3


def test_a_repeated_sentence_is_one_mention():
    [row] = read("Lemons are blue. " * 500).to_dicts()
    assert (row["count"], row["mentions"]) == (500, [1])


def test_a_frequent_phrase_that_wordnet_lacks_is_kept():
    verbs = "baked", "ate", "sold", "bought", "cut", "served", "dropped"
    assert stated(" ".join(f"She {verb} a sweet plum pie." for verb in verbs)) == {"plum pie sweet", "pie sweet"}


def test_ngrams_count_an_occurrence_once(tmp_path):
    rows = [
        "red apple",
        "red_ADJ apple",
        "red apple_NOUN",
        "red_ADJ apple_NOUN",
        "a red apple",
        "red apple .",
        "ate a red apple .",
    ]
    (tmp_path / "grams.tsv").write_text("".join(f"{row}\t70\n" for row in rows))
    found = candidates(scan(find_sources([tmp_path]), CountCandidates()))
    assert found["noun", "adjective", "count"].rows() == [("apple", "red", 70)]


WORDS = [
    "lemons",
    "lemon",
    "the",
    "a",
    "are",
    "is",
    "not",
    "very",
    "sour",
    "sweet",
    "and",
    ",",
    ".",
    "such",
    "as",
    "of",
    "taste",
    "has",
    "in",
    "-",
    "Red",
    "colors",
    "\n",
]


@settings(max_examples=150, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(WORDS), max_size=40))
def test_any_word_order_gives_only_its_own_words(words):
    found = read(" ".join(words))
    assert set(found["adjective"]) <= {"sour", "sweet", "red"}
    assert all(example for examples in found["examples"] for example in examples)
