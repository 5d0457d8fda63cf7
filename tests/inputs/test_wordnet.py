import pytest

from loaders.wordnet.database import wordnet
from loaders.wordnet.tables import split_gloss


@pytest.mark.parametrize(
    ("text", "definition", "examples"),
    [
        (' a fruit; "a ripe one"; "peel it"- A. Cook  ', "a fruit", ["a ripe one", "peel it"]),
        ('a cloth; woven "a warm coat"', "a cloth; woven", ["a warm coat"]),
        ('a list; as in e.g. "a short list"', "a list", ["a short list"]),
        ('progress (as in "make way"); "we made way"', "progress", ["we made way"]),
        ('shut; night fell"', "shut", ["night fell"]),
        ('an office"', "an office", []),
    ],
)
def test_a_gloss_is_split_from_its_examples(text, definition, examples):
    assert split_gloss(text) == (definition, examples)


def test_no_gloss_keeps_a_quote_and_no_pointer_is_lost():
    assert not wordnet().synsets["gloss"].str.contains('"').any()
    assert len(wordnet().pointers) == 231_606
