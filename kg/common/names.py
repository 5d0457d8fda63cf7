"""What people type for a sense: `Lemons`, `lemon#n#1`, `lemon.n.01`, `lemon%1:13:00::`, `07749582-n`, `n07749582`."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from cypher.errors import SetupError
from loaders.wordnet.download import wordnet_folder

log = logging.getLogger(__name__)

PARTS = {"n": "noun", "a": "adjective", "v": "verb", "r": "adverb"}
_SYNSET = re.compile(r"(\d{8})-?([nvasr])|([nvasr])(\d{8})")
_SENSE = re.compile(r"(.+?)(?:#([nvasr])(?:#(\d{1,3}))?|\.([nvasr])\.(\d{1,3}))")
_KEY = re.compile(r"(.+)%[1-5]:\d\d:\d\d:.*")
_PLURALS = [
    (re.compile(f"{ending}$"), singular)
    for ending, singular in [("(?<=..)(?<!s)s", ""), ("(?<=[sxzho])es", ""), ("ies", "y"), ("men", "man")]
]


@dataclass(frozen=True)
class Sense:
    """A WordNet synset."""

    id: str  # 07749582-n
    name: str  # lemon#n#1
    gloss: str
    lemmas: tuple[str, ...]
    word: str  # The lemma that was asked for, else the first one, in lower case.

    @classmethod
    def of(cls, row: list[Any], word: str = "") -> "Sense":
        id, name, gloss, lemmas = row[:4]
        return cls(id, name, gloss, tuple(lemmas), word or lemmas[0].lower())


@dataclass(frozen=True)
class Name:
    """What a text may stand for: a synset, one sense of a word, or any sense of some words."""

    words: tuple[str, ...] = ()
    synset: str = ""
    number: int | None = None
    satellite: bool = False  # In NLTK's `hot.s.02`, the number counts satellites only.
    key: str = ""

    @classmethod
    def parse(cls, text: str, pos: str) -> "Name":
        text = text.strip().lower()
        if found := _SYNSET.fullmatch(text):
            part = (found[2] or found[3]).replace("s", "a")
            return cls(synset=f"{found[1] or found[4]}-{part}") if part == pos else cls()
        if found := _KEY.fullmatch(text):
            return cls((plain(found[1]),), key=text)
        if found := _SENSE.fullmatch(text):
            if (found[2] or found[4]).replace("s", "a") != pos:
                return cls()
            number = found[3] or found[5]
            return cls((plain(found[1]),), number=int(number) if number else None, satellite=found[4] == "s")
        return cls(tuple(dict.fromkeys(_lemmas(plain(text), pos))))

    @property
    def one_sense(self) -> bool:
        return bool(self.synset or self.key) or self.number is not None

    def select(self, found: dict[str, list[list[Any]]], pos: str) -> list[Sense]:
        """Its senses among rows like those of `senses.cypher`, the word's own first."""
        chosen = {row[0]: Sense.of(row) for row in found.get(self.synset, ())}
        for word in self.words:
            rows, lesser = found.get(f"{word}#{pos}", []), bool(chosen)
            for nth, row in enumerate([row for row in rows if row[7] or not self.satellite], 1):
                number, key, proper = row[4:7]
                if self.number not in (None, nth if self.satellite else number) or self.key not in ("", key):
                    continue
                if not (lesser and proper):  # `mars` is no plural of the month `Mar`.
                    chosen.setdefault(row[0], Sense.of(row, word))
        return list(chosen.values())


def plain(text: str) -> str:
    """As WordNet's words are stored: no accents, underscores or curly apostrophes."""
    if not text.isascii():
        letters = unicodedata.normalize("NFKD", text.replace("\u2019", "'"))
        text = "".join(c for c in letters if unicodedata.category(c) not in ("Mn", "Cs"))
    return " ".join(text.replace("_", " ").split())


def _lemmas(text: str, pos: str) -> Iterator[str]:
    """The words of which `text` may be a spelling or a plural, likeliest first."""
    for spelling in (text, text.replace("-", " "), text.replace(" ", "-")):
        yield spelling
        if pos == "n":
            yield from _singulars(spelling)


def _singulars(text: str) -> Iterable[str]:
    irregular = _irregular_plurals()
    start, space, last = text.rpartition(" ")
    if text in irregular:
        return irregular[text]
    if last in irregular:
        return [start + space + word for word in irregular[last]]
    return [ending.sub(singular, text) for ending, singular in _PLURALS]


@cache
def _irregular_plurals() -> dict[str, list[str]]:
    try:
        lines = (wordnet_folder() / "noun.exc").read_text("utf-8").splitlines()
    except SetupError as error:
        log.warning("Going on without irregular plurals. %s", error)
        return {}
    rows = ([word.replace("_", " ") for word in line.split()] for line in lines)
    return {plural: singulars for plural, *singulars in rows}
