"""The senses that a name in the user's files stands for. No database is needed."""

from functools import cache
from typing import Any

from kg.common.names import Name
from loaders.lexicon import word_id
from loaders.wordnet.inventory import inventory


def senses_of(text: str, pos: str) -> list[str]:
    """The synsets of a word in any form, likeliest first, or the one that `lemon#n#1` or `07749582-n` names."""
    senses = Name.parse(text, pos).select(_rows(pos), pos)
    return [sense.id for sense in senses if sense.word == senses[0].word]


@cache
def _rows(pos: str) -> dict[str, list[list[Any]]]:
    side = inventory(pos)
    senses = side.net.senses.join(side.synsets.drop("pos"), left_on="synset", right_on="id", maintain_order="left")
    cells = "synset", "name", "gloss", "lemmas", "number", "key", "proper", "satellite"
    found: dict[str, list[list[Any]]] = {}
    for word, *row in senses.select(word_id().alias("id"), *cells).iter_rows():
        found.setdefault(word, []).append(row)
        found[row[0]] = [row]
    return found
