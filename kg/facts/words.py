"""What WordNet and the corpus say about the words in concepts, without any seed."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from kg.facts.evidence import Evidence, Features
from kg.facts.lexicon import PARTS, parts_of_speech
from kg.facts.parameters import COMMON_WORDS, CONTEXT_SMOOTHING, DIMENSIONS, SIMILAR_WORDS, SIMILARITY_POWER
from loaders.corpus.lookup import Ids, Keys, Lookup, Positions, pair_keys
from loaders.corpus.tokens import Mask
from loaders.corpus.vocabulary import vocabulary
from loaders.facts import layout
from loaders.meaning.glosses import terms
from loaders.support.matrices import Floats, Matrix, closest, matrix, row_products, tf_idf, unit
from loaders.wordnet.inventory import inventory

CLASSES = {  # by WordNet's lexicographer files
    "animal": "animal",
    "artifact": "artifact",
    "food": "food|plant",
    "person": "person|group",
    "body": "noun.body",
    "substance": "substance",
    "place": "location|object",
    "event": "noun.(act|event|process)",
    "abstract": "noun.(time|quantity|relation|attribute|cognition|state|communication)",
    "relational": "adj.pert",
    "mental": "verb.(stative|cognition|communication|social|possession)",
    "noun": "noun",
    "verb": "verb",
}
LINKS = ["hypernym", "any_hypernym", "part", "material", "gloss", "parent_gloss"]


@dataclass(frozen=True)
class Words:
    """Words are numbered from 0. A concept has a `first` and a `last` word, which differ in a phrase."""

    first: Positions
    last: Positions
    traits: Features  # of each word: the share of each of CLASSES among its senses, and how general it is
    vectors: Floats  # (words, DIMENSIONS): from the words that each is paired with
    contexts: Floats  # `vectors` times these is the smoothed association of two words
    similar: sparse.csr_array  # (words, words): each word itself and its most similar ones
    hypernyms: sparse.csr_array  # (words, words): the chance that the second is a hypernym of the first
    link_rows: Lookup
    link_values: Floats

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        """Return the words of the evidence's concepts."""
        first, last = layout.first_word(evidence.concepts), layout.last_word(evidence.concepts)
        ids, index = np.unique(np.r_[np.where(first, first, last), last], return_inverse=True)
        first_word, last_word = np.split(index, 2)
        words = vocabulary().forms(pl.Series("word", ids))
        usage = words.to_frame().join(parts_of_speech(), "word", "left", maintain_order="left").fill_null(0)
        priors = {pos: matrix(words, words, words, inventory(pos).words) @ inventory(pos).prior for pos in PARTS}
        meanings = sparse.hstack([sparse.diags_array(usage[pos].to_numpy()) @ priors[pos] for pos in PARTS], "csr")
        synsets = pl.concat(inventory(pos).synsets for pos in PARTS)

        nouns, pointers, closure = priors["n"], inventory("n").pointers, hypernym_closure()
        ancestors = nouns @ closure
        traits = {
            **{name: meanings @ synsets["lexname"].str.contains(files).to_numpy() for name, files in CLASSES.items()},
            "depth": ancestors.sum(axis=1),
            "breadth": np.log1p(nouns @ closure.sum(axis=0)),
            "senses": np.log1p(meanings.sign().sum(axis=1)),
            "tagged": np.log1p(usage["tagged"].to_numpy(), dtype=np.float32),
        }
        glosses = matrix(terms()["synset"], synsets["id"], terms()["word"], words).sign()
        links = {
            "hypernym": ancestors @ nouns.T,
            "any_hypernym": nouns.sign() @ closure @ nouns.sign().T,
            "part": ancestors @ pointers("PART_OF").T @ nouns.T,
            "material": ancestors @ pointers("MADE_OF") @ nouns.T,
            "gloss": meanings @ glosses,
            "parent_gloss": nouns @ pointers("HYPERNYM") @ glosses[: nouns.shape[1]],
        }
        keys, values = _table([links[name] for name in LINKS])

        vectors, contexts = _embedded(evidence, last_word, len(ids))
        frequency = np.bincount(last_word, evidence.frequency, len(ids)).astype(np.float32)
        lineage = projected(tf_idf(sparse.hstack([ancestors, meanings], "csr")), 2 * DIMENSIONS)
        similar = _most_similar(np.c_[unit(vectors), lineage], frequency)
        return cls(first_word, last_word, traits, vectors, contexts, similar, links["hypernym"], Lookup(keys), values)

    def _links(self, one: Positions, other: Positions) -> Features:
        """Return how strongly WordNet gives `other` as the hypernym, part and so on of `one`."""
        return dict(zip(LINKS, self.link_values[self._link_row(one, other)].T, strict=True))

    def _link_row(self, one: Positions, other: Positions) -> Ids:
        return self.link_rows(pair_keys(one.astype(np.uint32), other.astype(np.uint32)) + 1)

    def linked(self, head: Positions, tail: Positions) -> Mask:
        """Return whether WordNet has any of the LINKS between these concepts, neither of which is a phrase."""
        x, y = self.last[head], self.last[tail]
        found: Mask = (self._link_row(x, y) != 0) & (self.first[head] == x) & (self.first[tail] == y)
        return found

    def concept_vectors(self, concepts: Positions) -> Floats:
        """Return the sum of the unit vectors of each concept's first and last word, as (concepts, DIMENSIONS)."""
        return self.units[self.first[concepts]] + self.units[self.last[concepts]]

    @cached_property
    def units(self) -> Floats:
        units: Floats = unit(self.vectors - self.vectors.mean(axis=0))
        return units

    def features(self, head: Positions, tail: Positions) -> Features:
        """Return the features of pairs of concepts that are the same for every relation, each as (pairs,)."""
        x, y, tail_start = self.last[head], self.last[tail], self.first[tail]
        return {
            **{f"head_{name}": trait[x] for name, trait in self.traits.items()},
            **{f"tail_{name}": trait[y] for name, trait in self.traits.items()},
            **{f"tail_start_{name}": self.traits[name][tail_start] for name in ("mental", "verb", "senses")},
            "head_phrase": (self.first[head] != x).astype(np.float32),
            "tail_phrase": (tail_start != y).astype(np.float32),
            **self._links(x, y),
            **{f"reverse_{name}": link for name, link in self._links(y, x).items()},
            "tail_start_gloss": self._links(x, tail_start)["gloss"],
            "cosine": row_products(self.units, self.units, x, y),
            "affinity": row_products(self.vectors, self.contexts, x, y),
            "tail_start_affinity": row_products(self.vectors, self.contexts, x, tail_start),
        }


def _table(matrices: list[sparse.csr_array]) -> tuple[Keys, Floats]:
    """Return the cells that any matrix fills, as keys from 1 on, and a column of values for each matrix."""
    cells = [matrix.tocoo() for matrix in matrices]
    keys = np.concatenate([[np.uint64(0)], *(pair_keys(c.row, c.col.astype(np.uint32)) + 1 for c in cells)])
    keys, rows = np.unique(keys, return_inverse=True)
    values = np.zeros((len(keys), len(cells)), np.float32)
    columns = np.repeat(np.arange(len(cells)), [cell.nnz for cell in cells])
    values[rows[1:], columns] = np.concatenate([cell.data for cell in cells])
    return keys, values


def _embedded(evidence: Evidence, word: Positions, words: int) -> tuple[Floats, Floats]:
    """Return `vectors` and `contexts`: a truncated SVD of the positive PMI between the words of pairs."""
    lower, higher = evidence.pairs
    together = sparse.csr_array((evidence.matrix.sum(axis=1), (word[lower], word[higher])), (words, words))
    together = (together + together.T).tocoo()
    sums = together.sum(axis=1)
    smoothed = sums**CONTEXT_SMOOTHING
    together.data = np.log(together.data * smoothed.sum() / sums[together.row] / smoothed[together.col]).clip(0)
    together.eliminate_zeros()
    rank = min(DIMENSIONS, words)
    left, values, right = randomized_svd(unit(together.tocsr()), rank, n_iter=2, random_state=0)
    return (left * np.sqrt(values)).astype(np.float32), (right.T * np.sqrt(values)).astype(np.float32)


def _most_similar(vectors: Floats, frequency: Floats) -> Matrix:
    """Return (words, words): 1 for each word itself, and a power of the cosine for the closest common words."""
    common = np.argsort(-frequency, kind="stable")[:COMMON_WORDS]
    words = np.arange(len(vectors))
    nearest, cosines = closest(unit(vectors), words, common, min(SIMILAR_WORDS, len(common)))
    cells = words.repeat(nearest.shape[1]), nearest.ravel()
    similar = Matrix((cosines.ravel() ** SIMILARITY_POWER, cells), (len(words), len(words)))
    return similar.maximum(sparse.eye_array(len(words), dtype=np.float32))


def projected(rows: Matrix, dimensions: int) -> Floats:
    """Return dense unit vectors whose cosines are about those of the rows, by a random projection."""
    directions = np.random.default_rng(0).standard_normal((rows.shape[1], dimensions), np.float32)
    return np.asarray(unit(rows @ directions), np.float32)


@cache
def hypernym_closure() -> Matrix:
    """Return (noun senses, noun senses): 1 for each sense itself and for its hypernyms."""
    ancestors = inventory("n").ancestors(decay=1)
    return Matrix((ancestors + sparse.eye_array(ancestors.shape[0], dtype=np.float32)).sign())
