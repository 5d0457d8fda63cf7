"""WordNet as sparse matrices over its synsets."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl
from scipy import sparse

from loaders.corpus.lookup import Keys
from loaders.corpus.vocabulary import vocabulary
from loaders.support.matrices import Floats
from loaders.wordnet.database import WordNet


@dataclass(frozen=True)
class Senses:
    net: WordNet

    @cached_property
    def synsets(self) -> pl.DataFrame:
        return self.net.synsets.with_row_index("index")

    def _index(self, synset: str) -> pl.Expr:
        return pl.col(synset).replace_strict(self.synsets["id"], self.synsets["index"])

    @cached_property
    def table(self) -> pl.DataFrame:
        """Each `word`'s senses, apart from names: the synset's `index`, and a `weight` for how usual."""
        weight = (pl.col("tagged") + 2 / pl.col("number")).cast(pl.Float32)
        senses = self.net.senses.filter(~pl.col("proper") | (pl.col("pos") != "n"))
        return senses.select("word", "pos", "synset", index=self._index("synset"), weight=weight)

    @cached_property
    def tagged(self) -> Floats:
        """How often SemCor has each synset."""
        counts = self.net.senses.select(self._index("synset"), "tagged")
        return np.bincount(counts["synset"], counts["tagged"], len(self.synsets)).astype(np.float32)

    def priors(self, words: Keys, pos: str = "nva") -> sparse.csr_array:
        """(words, synsets): how likely each sense is, among those with these parts of speech."""
        rows = _numbered(words).join(self.table.filter(pl.col("pos").is_in(list(pos))), "word")
        share = pl.col("weight") / pl.col("weight").sum().over("row")
        return _matrix(rows.select("row", "index", share), len(words), len(self.synsets))

    def linked(self, pointer: str) -> sparse.csr_array:
        """(synsets, synsets)."""
        links = self.net.links(pointer).select(self._index("source"), self._index("target"), one=1)
        return _matrix(links, len(self.synsets), len(self.synsets))

    @cached_property
    def closure(self) -> sparse.csr_array:
        """(synsets, synsets): each synset itself and all its hypernyms."""
        reach = self.linked("HYPERNYM") + sparse.eye_array(len(self.synsets), dtype=np.float32)
        while (further := (reach @ reach).sign()).nnz > reach.nnz:
            reach = further
        return reach

    def glosses(self, words: Keys) -> sparse.csr_array:
        """(synsets, words): which words a gloss has, in any inflection."""
        lemmas = vocabulary().table.unpivot(["noun", "verb", "adjective"], index="form", value_name="id")
        used = (
            self.synsets.select("index", form=pl.col("gloss").str.extract_all("[a-z]{3,}"))
            .explode("form")
            .join(lemmas.join(_numbered(words), "id"), "form")
        )
        return _matrix(used.select("index", "row", one=1).unique(), len(self.synsets), len(words))


def _numbered(words: Keys) -> pl.DataFrame:
    ids = pl.Series("id", words, pl.UInt32)
    return ids.to_frame().with_columns(word=vocabulary().forms(ids)).with_row_index("row")


def _matrix(cells: pl.DataFrame, rows: int, columns: int) -> sparse.csr_array:
    row, column, value = (series.to_numpy() for series in cells)
    return sparse.csr_array(
        (value.astype(np.float32), (row.astype(np.int32), column.astype(np.int32))), (rows, columns)
    )
