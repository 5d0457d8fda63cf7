"""What WordNet and the encoder say of single words, whatever their part of speech."""

from functools import cache

import numpy as np
import polars as pl

from loaders.meaning.vectors import REVISION, Vectors, encode
from loaders.support.checkpoints import cached_table
from loaders.support.matrices import matrix
from loaders.wordnet.database import wordnet

PARTS = ["n", "v", "a"]


@cache
def parts_of_speech() -> pl.DataFrame:
    """Return each `word`, how often SemCor has it `tagged`, and the shares `n`, `v` and `a` of its uses.

    Each sense counts as one use more than SemCor has. Names are left out.
    """
    senses = wordnet().senses.filter(pl.col("pos").is_in(PARTS), ~pl.col("proper") | (pl.col("pos") != "n"))
    uses = pl.col("tagged") + 1
    shares = {pos: (uses.filter(pl.col("pos") == pos).sum() / uses.sum()).cast(pl.Float32) for pos in PARTS}
    return senses.group_by("word").agg(pl.col("tagged").sum(), **shares).sort("word")


def text_vectors(texts: pl.Series, axes: Vectors) -> Vectors:
    """Return the sum of each text's centred word vectors on these axes, as (texts, axes). Unknown words count 0."""
    words, vectors = _word_vectors()
    rows = pl.DataFrame({"text": texts, "word": texts.str.extract_all("[a-z]+")}).with_row_index().explode("word")
    counts = matrix(rows["index"], pl.int_range(len(texts), dtype=pl.UInt32, eager=True), rows["word"], words)
    used = np.unique(counts.indices)
    return np.asarray(counts[:, used] @ (vectors[used] @ axes))


@cache
def _word_vectors() -> tuple[pl.Series, Vectors]:
    def encoded() -> pl.DataFrame:
        words = parts_of_speech().filter(pl.col("word").str.contains("^[a-z]{2,}$"))["word"]
        return pl.DataFrame({"word": words, "vector": encode(words.to_list()).astype(np.float16)})

    table = cached_table(f"encoded-words-{REVISION[:8]}", encoded)
    vectors = table["vector"].to_numpy().astype(np.float32)
    return table["word"], vectors - vectors.mean(axis=0)
