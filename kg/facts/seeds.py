"""The seeds of a harvest: the user's or WordNet's, and the model-labelled ones that kg ships."""

from dataclasses import dataclass

import polars as pl

from kg.facts.relations import SLOTS
from kg.labels import shipped
from loaders.corpus.sources import Source
from loaders.facts.seeds import FACT, lemmatized, read_seeds, wordnet_seeds
from loaders.wordnet.database import wordnet


@dataclass(frozen=True)
class Seeds:
    given: pl.DataFrame  # The user's or WordNet's, `lemmatized`. They are about words, and may be wrong.
    labelled: pl.DataFrame  # The shipped ones: `relation`, `head`, `head_synset` and `tail`.
    from_wordnet: bool = False  # Then the given ones are right for the first senses of their heads.

    @property
    def all(self) -> pl.DataFrame:
        """Both kinds, `lemmatized`, for Algorithm 1."""
        labelled = lemmatized(self.labelled.select(FACT).with_columns(weight=1.0))
        return pl.concat([self.given, labelled]).group_by(FACT).max().sort(FACT)


def gather_seeds(file: Source | None) -> Seeds:
    """Return the file's seeds with the shipped ones of the same relations that it does not deny.

    With no file, return WordNet's seeds with all the shipped ones.
    """
    labelled = shipped("fact_seeds")
    if file is None:
        return Seeds(lemmatized(wordnet_seeds(wordnet())), labelled, from_wordnet=True)
    given = lemmatized(read_seeds(file.url, file.reading.encoding, SLOTS))
    labelled = labelled.join(given, "relation", "semi", maintain_order="left")
    return Seeds(given, labelled.join(given.filter(pl.col("weight") < 0), FACT, "anti", maintain_order="left"))
