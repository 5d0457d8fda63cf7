"""WordNet 3.0 as four tables, parsed once from Princeton's files (wndb(5), senseidx(5)) and cached."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Any, Self

import polars as pl

from loaders.support.cache import cached
from loaders.support.checkpoints import save
from loaders.wordnet.download import wordnet_folder

TABLES = "wordnet-tables-1"  # in the cache
PARTS = {"n": "noun", "v": "verb", "a": "adj", "r": "adv"}
POINTERS = {
    "@": "HYPERNYM",
    "@i": "INSTANCE_OF",
    "&": "SIMILAR_TO",
    "!": "ANTONYM",
    "^": "ALSO_SEE",
    "=": "ATTRIBUTE",
    "+": "DERIVED_FROM",
    "\\": "PERTAINS_TO",
    "#p": "PART_OF",
    "#m": "MEMBER_OF",
    "%s": "MADE_OF",
    ";u": "USAGE",
    ";c": "TOPIC",
}


@dataclass(frozen=True)
class WordNet:
    """Words are lower case with spaces; a synset's id is its offset and part of speech, `07749582-n`."""

    synsets: pl.DataFrame  # id, name, pos, lemmas, gloss, examples, lexname, satellite, instance
    senses: pl.DataFrame  # word, pos, synset, number, key, tagged (SemCor count), proper
    pointers: pl.DataFrame  # source, type, target
    irregular: pl.DataFrame  # form, pos, word

    @classmethod
    def parse(cls, folder: Path) -> Self:
        lexnames = dict(line.split()[:2] for line in _lines(folder / "lexnames"))
        entries = pl.DataFrame(
            [_entry(line, pos, lexnames) for pos, part in PARTS.items() for line in _lines(folder / f"data.{part}")],
            infer_schema_length=None,
        )
        senses = _senses(folder, entries)
        pointers = (
            entries.select(source="id", pointer="pointers")
            .explode("pointer")
            .drop_nulls()
            .select("source", pl.col("pointer").str.split_exact(" ", 1).struct.rename_fields(["type", "target"]))
            .unnest("pointer")
            .unique(maintain_order=True)
        )
        synsets = (
            entries.with_columns(word=pl.col("lemmas").list.first().str.to_lowercase())
            .join(senses, left_on=["id", "word", "pos"], right_on=["synset", "word", "pos"])
            .select(
                "id",
                pl.format("{}#{}#{}", pl.col("word").str.replace_all(" ", "_"), "pos", "number").alias("name"),
                *("pos", "lemmas", "gloss", "examples", "lexname", "satellite", "instance"),
            )
            .sort("pos", "id")
        )
        irregular = [
            (form.replace("_", " "), pos, word.replace("_", " "))
            for pos, part in PARTS.items()
            for form, *words in map(str.split, _lines(folder / f"{part}.exc"))
            for word in words
        ]
        return cls(synsets, senses, pointers, pl.DataFrame(irregular, ["form", "pos", "word"], orient="row"))

    def save(self, folder: Path) -> None:
        for field in fields(self):
            save(getattr(self, field.name), folder / f"{field.name}.parquet")

    @classmethod
    def read(cls, folder: Path) -> Self:
        return cls(*(pl.read_parquet(folder / f"{field.name}.parquet", glob=False) for field in fields(cls)))

    def links(self, *types: str) -> pl.DataFrame:
        """The `source` and `target` of the pointers of these types."""
        return self.pointers.filter(pl.col("type").is_in(types)).select("source", "target")

    def ids(self, names: Sequence[str]) -> pl.Series:
        """The synsets that have senses such as `lemon#n#1`. Names that WordNet lacks are passed over."""
        name = pl.format("{}#{}#{}", pl.col("word").str.replace_all(" ", "_"), "pos", "number")
        words = [sense.split("#")[0].replace("_", " ") for sense in names]
        return self.senses.filter(pl.col("word").is_in(words)).filter(name.is_in(names))["synset"]

    def under(self, names: Sequence[str]) -> pl.Series:
        """These synsets and all their hyponyms and instances."""
        links, found = self.links("HYPERNYM", "INSTANCE_OF"), [self.ids(names)]
        while len(found[-1]):
            found.append(links.filter(pl.col("target").is_in(found[-1].implode()))["source"].unique())
        return pl.concat(found).unique().sort()


@cache
def wordnet() -> WordNet:
    """WordNet from the user's cache, fetched and parsed on first use."""
    return WordNet.read(cached(TABLES, lambda folder: WordNet.parse(wordnet_folder()).save(folder)))


def _lines(path: Path) -> Iterator[str]:
    return (line for line in path.read_text("utf-8").splitlines() if not line.startswith(" "))


def _entry(line: str, pos: str, lexnames: dict[str, str]) -> dict[str, Any]:
    record, gloss = line.split("|", 1)
    offset, lexfile, kind, size, *rest = record.split()
    words = 2 * int(size, 16)
    links = rest[words + 1 : words + 1 + 4 * int(rest[words])]
    return {
        "id": f"{offset}-{pos}",
        "pos": pos,
        "lemmas": [re.sub(r"\(\w+\)$", "", word).replace("_", " ") for word in rest[:words:2]],
        "gloss": re.split(r'[;:,]\s*"', gloss)[0].strip(" ;"),
        "examples": re.findall(r'[;:,]\s*"([^"]+)"', gloss),
        "lexname": lexnames[lexfile],
        "satellite": kind == "s",
        "instance": "@i" in links,
        "pointers": [
            f"{POINTERS[symbol]} {target}-{part.replace('s', 'a')}"
            for symbol, target, part in zip(links[::4], links[1::4], links[2::4], strict=True)
            if symbol in POINTERS
        ],
    }


def _senses(folder: Path, entries: pl.DataFrame) -> pl.DataFrame:
    rows = []
    for key, offset, number, tagged in map(str.split, _lines(folder / "index.sense")):
        word, kind = key.split("%")
        pos = " nvara"[int(kind[0])]
        rows.append((word.replace("_", " "), pos, f"{offset}-{pos}", int(number), key, int(tagged)))
    senses = pl.DataFrame(rows, ["word", "pos", "synset", "number", "key", "tagged"], orient="row")
    spellings = (
        entries.select(synset="id", lemma="lemmas", instance="instance")
        .explode("lemma")
        .group_by("synset", word=pl.col("lemma").str.to_lowercase())
        .agg(proper=(pl.col("instance") | pl.col("lemma").str.contains(r"[A-Z][^ ]*$")).all())
    )
    return senses.join(spellings, on=["synset", "word"]).sort("pos", "word", "number")
