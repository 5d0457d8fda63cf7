"""Weighted relatedness between senses and words (WebChild, sections 3 and 4). Each node keeps its top k."""

import numpy as np
import polars as pl
from scipy import sparse

from loaders.support.matrices import Matrix, cells, mapped, matrix, nearest, strongest, table, tf_idf, unit
from loaders.wordnet.inventory import Inventory

NEIGHBOURS = 10
OVERLAP_DISCOUNT = 0.5  # keeps an overlap of glosses below a path
ALPHA = 0.5  # the share of O against P


def sense_relatedness(side: Inventory, terms: pl.DataFrame) -> pl.DataFrame:
    """Each sense's nearest senses. `weight` is the `path` measure or, where there is no path, the `overlap`."""
    path = leacock_chodorow(side) if side.pos == "n" else hirst_st_onge(side)
    overlap = nearest(extended_glosses(side, terms), 2 * NEIGHBOURS)
    direct = side.pointers("HYPERNYM", "SIMILAR_TO")
    chosen = strongest(overlap + 0.1 * path + direct, NEIGHBOURS)
    pairs = chosen.tocoo().coords
    edges = table(chosen, side.senses, side.senses).with_columns(
        pl.Series(name, cells(measure, *pairs)).cast(pl.Float64).round(3).replace(0, None)
        for name, measure in (("path", path), ("overlap", overlap))
    )
    return edges.with_columns(weight=pl.coalesce("path", OVERLAP_DISCOUNT * pl.col("overlap"), 0))


def extended_glosses(side: Inventory, terms: pl.DataFrame) -> Matrix:
    """Unit vectors of a sense's gloss, its neighbours' glosses (Banerjee and Pedersen 2003) and its ancestors."""
    lemmas = side.synsets.select(synset="id", word="lemmas").explode("word")
    terms = pl.concat([terms.select("synset", "word"), lemmas.with_columns(pl.col("word").str.extract(r"(\w+)$"))])
    own = matrix(terms["synset"], side.senses, terms["word"], terms["word"].drop_nulls().unique().sort()).minimum(1)
    glosses = tf_idf(own + 0.6 * side.neighbourhood @ own)
    if side.pos != "n":
        return glosses
    ancestors = sparse.eye_array(len(side.senses), dtype=np.float32, format="csr") + 0.8 * side.ancestors(0.8)
    return Matrix(unit(sparse.hstack([glosses, tf_idf(ancestors)], format="csr")))


def hirst_st_onge(adjectives: Inventory) -> Matrix:
    """(C - path length) / C with C = 8, for paths of one or two links. Adjectives' links never change direction."""
    types = "SIMILAR_TO", "ALSO_SEE", "ANTONYM"
    links = adjectives.net.links(*types, "DERIVED_FROM")
    step = matrix(links["source"], adjectives.senses, links["target"], adjectives.net.synsets["id"])
    return _off_diagonal((adjectives.pointers(*types) * (7 / 8)).maximum((step @ step.T).minimum(1) * (6 / 8)))


def leacock_chodorow(nouns: Inventory, depth: int = 19) -> Matrix:
    """-log(nodes on the path / (2 depth)), scaled to at most 1, for parents, children and siblings."""
    up = nouns.pointers("HYPERNYM")
    one, two = (float(np.log(nodes / (2 * depth)) / np.log(1 / (2 * depth))) for nodes in (2, 3))
    return _off_diagonal((up.maximum(up.T) * one).maximum((up @ up.T).minimum(1) * two))


def word_relatedness(side: Inventory, occurrences: Matrix, patterns: Matrix) -> pl.DataFrame:
    """alpha O'O + (1 - alpha) P'P over this side's words as rows, where P is 1 - 1 / e^(patterns - 1).

    The rows of O and P are scaled to unit length. With the paper's division by the largest count, a word's
    nearest words would be the commonest ones.
    """
    rewarded = mapped(patterns, lambda count: 1 - np.exp(1 - count))
    vectors = sparse.hstack([ALPHA**0.5 * unit(occurrences), (1 - ALPHA) ** 0.5 * unit(rewarded)], format="csr")
    attested = sparse.diags_array((np.diff(occurrences.indptr) >= 3).astype(np.float32))
    words = side.nodes[len(side.senses) :]
    return _rounded(table(nearest(Matrix(attested @ vectors), NEIGHBOURS), words, words))


def word_sense_relatedness(side: Inventory, occurrences: Matrix, mentions: Matrix) -> pl.DataFrame:
    """The cosine of a word's row in O and a sense's context: the words in its gloss and its neighbours' glosses."""
    links = side.links.filter(np.diff(occurrences.indptr)[side.links["word"]] > 0)
    contexts, words = unit(mentions + side.neighbourhood @ mentions), unit(mapped(occurrences, np.log1p))
    cosine = words[links["word"].to_numpy()].multiply(contexts[links["sense"].to_numpy()]).sum(axis=1)
    ends = {
        "source": side.nodes.gather(links["word"] + len(side.senses)),
        "target": side.senses.gather(links["sense"]),
    }
    return _rounded(pl.DataFrame(ends).with_columns(weight=np.maximum(cosine, 0.01)))  # no sense is cut off


def _rounded(edges: pl.DataFrame) -> pl.DataFrame:
    return edges.with_columns(pl.col("weight").cast(pl.Float64).round(2)).filter(pl.col("weight") > 0)


def _off_diagonal(values: Matrix) -> Matrix:
    return Matrix(values - sparse.diags_array(values.diagonal()))
