"""The senses that a name in the user's files stands for. No database is needed."""

from functools import cache

from kg.common.names import Name, WordSense
from loaders.lexicon import word_id
from loaders.wordnet.inventory import inventory


def senses_of(text: str, pos: str) -> list[str]:
    """The synsets of a word in any form, likeliest first, or the one that `lemon#n#1` or `07749582-n` names."""
    senses = Name.parse(text, pos).select(_rows(pos), pos)
    return [sense.id for sense in senses if sense.word == senses[0].word]


@cache
def _rows(pos: str) -> dict[str, list[WordSense]]:
    side = inventory(pos)
    senses = side.net.senses.join(side.synsets.drop("pos"), left_on="synset", right_on="id", maintain_order="left")
    found: dict[str, list[WordSense]] = {}
    for word, *cells in senses.rename({"synset": "id"}).select(word_id(), *WordSense._fields).iter_rows():
        row = WordSense(*cells)
        found.setdefault(word, []).append(row)
        found[row.id] = [row]
    return found
