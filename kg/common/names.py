"""What people type for a sense: `Lemons`, `lemon#n#1`, `lemon.n.01`, `lemon%1:13:00::`, `07749582-n`, `n07749582`."""

import logging
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from cypher.errors import SetupError
from loaders.wordnet.download import wordnet_folder
from loaders.wordnet.morphy import suffix_rules

log = logging.getLogger(__name__)

PARTS = {"n": "noun", "a": "adjective", "v": "verb", "r": "adverb"}
_SYNSET = re.compile(r"(\d{8})-?([nvasr])|([nvasr])(\d{8})")
_SENSE = re.compile(r"(.+?)(?:#([nvasr])(?:#(\d{1,3}))?|\.([nvasr])\.(\d{1,3}))")
_CONCEPTNET = re.compile(r"(?:https?://(?:api\.)?conceptnet\.io)?/c/en/([^/]+)(?:/([nvasr])(?:/.*)?)?/?")
_KEY = re.compile(r"(.+)%([1-5]):\d\d:\d\d:.*")
_KEY_PARTS = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}  # senseidx(5)
_NO_PLURALS = {"has", "his", "its", "was"}  # WordNet has HA, HI, IT and WA.


@dataclass(frozen=True)
class Sense:
    """A WordNet synset."""

    id: str  # 07749582-n
    name: str  # lemon#n#1
    gloss: str
    lemmas: tuple[str, ...]
    word: str  # The lemma that was asked for, else the first one, in lower case.

    @classmethod
    def of(cls, id: str, name: str, gloss: str, lemmas: Sequence[str], word: str = "") -> "Sense":
        """A sense from what the store has of it. One that a user made may have only a name."""
        lemmas = lemmas or [name.partition("#")[0].replace("_", " ")]
        return cls(id, name, gloss, tuple(lemmas), word or lemmas[0].lower())


class WordSense(NamedTuple):
    """A synset as one of a word's senses."""

    id: str
    name: str
    gloss: str
    lemmas: Sequence[str]
    number: int = 0
    key: str = ""
    proper: bool = False
    satellite: bool = False
    instance: bool = False

    def sense(self, word: str = "") -> Sense:
        return Sense.of(self.id, self.name, self.gloss, self.lemmas, word)


@dataclass(frozen=True)
class Name:
    """What a text may stand for: a synset, one sense of a word, or any sense of some words."""

    words: tuple[str, ...] = ()
    synset: str = ""
    number: int | None = None
    satellite: bool = False  # In NLTK's `hot.s.02`, the number counts satellites only.
    key: str = ""
    joined: tuple[str, ...] = ()  # `wineglass` for `wine glass`. These count only if no word has a sense.

    @classmethod
    def parse(cls, text: str, pos: str) -> "Name":
        text = text.strip().lower()
        if found := _CONCEPTNET.fullmatch(text):
            return cls((plain(found[1]),)) if (found[2] or pos).replace("s", "a") == pos else cls()
        if found := _SYNSET.fullmatch(text):
            part = (found[2] or found[3]).replace("s", "a")
            return cls(synset=f"{found[1] or found[4]}-{part}") if part == pos else cls()
        if found := _KEY.fullmatch(text):
            return cls((plain(found[1]),), key=_standard_key(text)) if _KEY_PARTS[found[2]] == pos else cls()
        if found := _SENSE.fullmatch(text):
            if (found[2] or found[4]).replace("s", "a") != pos:
                return cls()
            number = found[3] or found[5]
            return cls((plain(found[1]),), number=int(number) if number else None, satellite=found[4] == "s")
        text = plain(text)
        words = tuple(dict.fromkeys(_lemmas(text, pos)))
        joined = map(_letters, words)
        return cls(words, joined=tuple(word for word in dict.fromkeys(joined) if word not in words))

    @property
    def one_sense(self) -> bool:
        return bool(self.synset or self.key) or self.number is not None

    @property
    def spellings(self) -> tuple[str, ...]:
        """The words that it may be as a whole, the likeliest first. The name of one sense is no word."""
        return () if self.one_sense else self.words + self.joined

    def select(self, found: Mapping[str, Sequence[WordSense]], pos: str) -> list[Sense]:
        """Its senses, the word's own first. `found` has those of words, such as `lemon#n`, and of synset ids."""
        if self.synset:
            return [row.sense() for row in found.get(self.synset, ())]
        return self._select(self.words, found, pos) or self._select(self.joined, found, pos)

    def _select(self, words: Sequence[str], found: Mapping[str, Sequence[WordSense]], pos: str) -> list[Sense]:
        chosen: dict[str, Sense] = {}
        for word in words:
            rows = self._matching(found.get(f"{word}#{pos}", ()))
            if chosen:  # `mars` is no plural of the month `Mar`.
                rows = [row for row in rows if not row.proper]
            elif _letters(word) != _letters(self.words[0]):  # Nor has an individual, such as Paris, a plural.
                rows = [row for row in rows if not row.instance]
            for row in rows:
                chosen.setdefault(row.id, row.sense(word))
        return list(chosen.values())

    def _matching(self, rows: Sequence[WordSense]) -> Sequence[WordSense]:
        """Those of a word's senses that its key or number allows."""
        if self.key:
            exact = [row for row in rows if _standard_key(row.key) == self.key]
            # The last field numbers a satellite's head, which data sets often leave at 00.
            near = [row for row in rows if _standard_key(row.key).rpartition(":")[0] == self.key.rpartition(":")[0]]
            return exact or (near if len(near) == 1 else [])
        if self.satellite:
            satellites = (row for row in rows if row.satellite)
            return [row for nth, row in enumerate(satellites, 1) if self.number in (None, nth)]
        return [row for row in rows if self.number in (None, row.number)]


def _standard_key(key: str) -> str:
    """A sense key without what varies in real use: 3 or 5 for a satellite, and a marker such as `(a)` on its head."""
    return re.sub(r"\((a|p|ip)\)", "", key).replace("%5:", "%3:")


def _letters(word: str) -> str:
    return re.sub("[ -]", "", word)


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
        if pos == "n" and spelling not in _NO_PLURALS:
            yield from _singulars(spelling)


def _singulars(text: str) -> Iterable[str]:
    irregular = _irregular_plurals()
    start, space, last = text.rpartition(" ")
    if text in irregular:
        return irregular[text]
    if last in irregular:
        return [start + space + word for word in irregular[last]]
    if len(text) < 3 or text.endswith("ss"):  # `as` and `pass` are no plurals of `a` and `pas`
        return []
    return [text.removesuffix(plural) + singular for plural, singular in suffix_rules()["n"] if text.endswith(plural)]


@cache
def _irregular_plurals() -> dict[str, list[str]]:
    try:
        lines = (wordnet_folder() / "noun.exc").read_text("utf-8").splitlines()
    except SetupError as error:
        log.warning("Going on without irregular plurals. %s", error)
        return {}
    rows = ([word.replace("_", " ") for word in line.split()] for line in lines)
    return {plural: singulars for plural, *singulars in rows}
