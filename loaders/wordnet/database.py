"""WordNet 3.0 as four tables, read once from Princeton's files and cached."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Self

import polars as pl

from loaders.support.cache import cached
from loaders.support.checkpoints import save
from loaders.wordnet.download import wordnet_folder

TABLES = "wordnet-tables-2"  # in the cache
POINTERS = {  # NLTK's name for each kind of pointer that is kept, and its type in the graph
    "hypernyms": "HYPERNYM",
    "instance_hypernyms": "INSTANCE_OF",
    "similar_tos": "SIMILAR_TO",
    "antonyms": "ANTONYM",
    "also_sees": "ALSO_SEE",
    "attributes": "ATTRIBUTE",
    "derivationally_related_forms": "DERIVED_FROM",
    "pertainyms": "PERTAINS_TO",
    "part_holonyms": "PART_OF",
    "member_holonyms": "MEMBER_OF",
    "substance_meronyms": "MADE_OF",
    "usage_domains": "USAGE",
    "topic_domains": "TOPIC",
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
        from loaders.wordnet.tables import read_tables  # NLTK takes a second to import, and is needed once.

        return cls(*read_tables(folder, POINTERS))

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
        links, generations = self.links("HYPERNYM", "INSTANCE_OF"), [self.ids(names)]
        while len(generations[-1]):
            generations.append(links.filter(pl.col("target").is_in(generations[-1].implode()))["source"].unique())
        return pl.concat(generations).unique().sort()


@cache
def wordnet() -> WordNet:
    """WordNet from the user's cache, fetched and parsed on first use."""
    return WordNet.read(cached(TABLES, lambda folder: WordNet.parse(wordnet_folder()).save(folder)))
