"""What WordNet and the corpus say about the words in concepts, without any seed."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from kg.facts.evidence import Evidence, Features
from kg.facts.parameters import COMMON_WORDS, CONTEXT_SMOOTHING, DIMENSIONS, SIMILAR_WORDS, SIMILARITY_POWER
from kg.facts.senses import Senses
from loaders.corpus.lookup import Ids, Keys, Lookup, Positions, pair_keys
from loaders.corpus.tokens import Mask
from loaders.facts import layout
from loaders.support.matrices import Floats, closest
from loaders.wordnet.database import wordnet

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
    hypernyms: sparse.csr_array  # (words, words): hypernyms
    link_rows: Lookup
    link_values: Floats

    @classmethod
    def of(cls, evidence: Evidence) -> Self:
        senses = Senses(wordnet())
        first, last = layout.first_word(evidence.concepts), layout.last_word(evidence.concepts)
        ids, index = np.unique(np.r_[np.where(first, first, last), last], return_inverse=True)
        first_word, last_word = np.split(index, 2)
        frequency = np.bincount(last_word, evidence.frequency, len(ids)).astype(np.float32)
        meanings, nouns = senses.priors(ids), senses.priors(ids, "n")
        ancestors = nouns @ senses.closure
        traits = {
            name: meanings @ senses.synsets["lexname"].str.contains(files).to_numpy().astype(np.float32)
            for name, files in CLASSES.items()
        }
        traits |= {
            "depth": ancestors.sum(axis=1),
            "breadth": np.log1p(nouns @ senses.closure.sum(axis=0)),
            "senses": np.log1p(meanings.sign().sum(axis=1)),
            "tagged": np.log1p(meanings.sign() @ senses.tagged),
        }
        above = ancestors @ nouns.T
        links = [
            above,
            nouns.sign() @ senses.closure @ nouns.sign().T,
            ancestors @ senses.linked("PART_OF").T @ nouns.T,
            ancestors @ senses.linked("MADE_OF") @ nouns.T,
            meanings @ (glosses := senses.glosses(ids)),
            nouns @ senses.linked("HYPERNYM") @ glosses,
        ]
        keys, values = _table(links)
        vectors, contexts = _embedded(evidence, last_word, len(ids))
        near = _neighbours(np.c_[normalize(vectors), _sketch(ancestors + meanings)], frequency)
        return cls(first_word, last_word, traits, vectors, contexts, near, above, Lookup(keys), values)

    def _links(self, one: Positions, other: Positions) -> Features:
        """How strongly WordNet gives `other` as the hypernym, part and so on of `one`."""
        return dict(zip(LINKS, self.link_values[self._link_row(one, other)].T, strict=True))

    def _link_row(self, one: Positions, other: Positions) -> Ids:
        return self.link_rows(pair_keys(one.astype(np.uint32), other.astype(np.uint32)) + 1)

    def linked(self, head: Positions, tail: Positions) -> Mask:
        """Whether WordNet has any of the LINKS between these concepts, neither of which is a phrase."""
        x, y = self.last[head], self.last[tail]
        found: Mask = (self._link_row(x, y) != 0) & (self.first[head] == x) & (self.first[tail] == y)
        return found

    def concept_vectors(self, concepts: Positions) -> Floats:
        """Unit vectors for concepts."""
        return self.units[self.first[concepts]] + self.units[self.last[concepts]]

    @cached_property
    def units(self) -> Floats:
        units: Floats = normalize(self.vectors - self.vectors.mean(axis=0))
        return units

    def features(self, head: Positions, tail: Positions) -> Features:
        """The features of pairs of concepts that are the same for every relation."""
        x, y, opener = self.last[head], self.last[tail], self.first[tail]
        vector = self.vectors[x]
        return {
            **{f"head_{name}": trait[x] for name, trait in self.traits.items()},
            **{f"tail_{name}": trait[y] for name, trait in self.traits.items()},
            **{f"opener_{name}": self.traits[name][opener] for name in ("mental", "verb", "senses")},
            "head_phrase": (self.first[head] != x).astype(np.float32),
            "tail_phrase": (opener != y).astype(np.float32),
            **self._links(x, y),
            **{f"reverse_{name}": link for name, link in self._links(y, x).items()},
            "opener_gloss": self._links(x, opener)["gloss"],
            "cosine": np.vecdot(self.units[x], self.units[y]),
            "affinity": np.vecdot(vector, self.contexts[y]),
            "opener_affinity": np.vecdot(vector, self.contexts[opener]),
        }


def _table(matrices: list[sparse.csr_array]) -> tuple[Keys, Floats]:
    """The cells that any matrix fills, as keys from 1 on, and a column of values for each matrix."""
    cells = [matrix.tocoo() for matrix in matrices]
    keys = np.concatenate([[np.uint64(0)], *(pair_keys(c.row, c.col.astype(np.uint32)) + 1 for c in cells)])
    keys, rows = np.unique(keys, return_inverse=True)
    values = np.zeros((len(keys), len(cells)), np.float32)
    columns = np.repeat(np.arange(len(cells)), [cell.nnz for cell in cells])
    values[rows[1:], columns] = np.concatenate([cell.data for cell in cells])
    return keys, values


def _embedded(evidence: Evidence, word: Positions, words: int) -> tuple[Floats, Floats]:
    """A truncated SVD of the positive pointwise mutual information between paired words."""
    lower, higher = evidence.pairs
    together = sparse.csr_array((evidence.matrix.sum(axis=1), (word[lower], word[higher])), (words, words))
    together = (together + together.T).tocoo()
    sums = together.sum(axis=1)
    smoothed = sums**CONTEXT_SMOOTHING
    together.data = np.log(together.data * smoothed.sum() / sums[together.row] / smoothed[together.col]).clip(0)
    together.eliminate_zeros()
    rank = min(DIMENSIONS, words)
    left, values, right = randomized_svd(normalize(together.tocsr()), rank, n_iter=2, random_state=0)
    return (left * np.sqrt(values)).astype(np.float32), (right.T * np.sqrt(values)).astype(np.float32)


def _sketch(ancestors: sparse.csr_array) -> Floats:
    """Dense vectors whose cosines are about those of the words' synsets and ancestors, weighed by rarity."""
    rarity = np.log(ancestors.shape[0] / (1 + ancestors.sum(axis=0))).clip(0).astype(np.float32)
    directions = np.random.default_rng(0).standard_normal((ancestors.shape[1], 2 * DIMENSIONS), np.float32)
    sketch: Floats = normalize(ancestors @ (directions * rarity[:, None]))
    return sketch


def _neighbours(vectors: Floats, frequency: Floats) -> sparse.csr_array:
    vectors = normalize(vectors).astype(np.float32)
    common = np.argsort(-frequency, kind="stable")[:COMMON_WORDS]
    every = np.arange(len(vectors))
    found, cosines = closest(vectors, every, common, min(SIMILAR_WORDS, len(common)))
    near = sparse.csr_array(
        (cosines.ravel() ** SIMILARITY_POWER, (every.repeat(found.shape[1]), found.ravel())), (len(every),) * 2
    )
    return near.maximum(sparse.eye_array(len(vectors), dtype=np.float32))
