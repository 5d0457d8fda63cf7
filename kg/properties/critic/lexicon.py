"""What the critic knows of WordNet before it sees a label: its senses as vectors, and how they bear on each other."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from kg.labels import shipped
from kg.properties.antonyms import antonyms
from kg.properties.critic.parameters import (
    ANCESTOR_DECAY,
    GLOSS_DIMENSIONS,
    SYNONYMS,
    TAXONOMY_DIMENSIONS,
    TAXONOMY_SHARE,
)
from loaders.meaning.descriptions import OF_THE_THING, descriptions
from loaders.meaning.vectors import Vectors, principal_axes, with_classes
from loaders.support.matrices import Matrix, mapped, positions, strongest, unit
from loaders.wordnet.inventory import inventory

PAIR = ["noun", "adjective"]


@dataclass(frozen=True)
class Lexicon:
    """Nouns and adjectives are numbered as in their inventories."""

    nouns: Vectors  # nouns x dimensions: unit vectors whose product is the similarity of two nouns
    gloss_vectors: Vectors  # nouns x dimensions: centred, in the space of `adjectives`
    adjectives: Vectors  # adjectives x dimensions
    relations: np.typing.NDArray[np.uint8]  # adjectives: the number of the labelled relation, or 0
    synonyms: Matrix  # adjectives x adjectives: 1 for itself, and the similarity of its nearest synonyms
    antonyms: Matrix  # adjectives x adjectives: 1 for opposites
    ancestors: Matrix  # nouns x nouns: 1 for the hypernym, and less for each further level
    glossed: pl.DataFrame  # a row for each sense of each adjective in a noun's gloss: see `_glossed`

    @classmethod
    def of(cls, noun_graph: Matrix, gloss_vectors: Vectors, adjectives: Vectors) -> Self:
        """`noun_graph` is nouns x nouns: the relatedness that was pulled from Neo4j."""
        ancestors, relations = inventory("n").ancestors(ANCESTOR_DECAY), _relations()
        nouns = _noun_vectors(noun_graph, gloss_vectors)
        glossed = _glossed(nouns, ancestors)
        return cls(
            nouns=nouns,
            gloss_vectors=gloss_vectors - gloss_vectors.mean(axis=0),
            adjectives=adjectives,
            relations=relations,
            synonyms=_synonyms(adjectives, relations),
            antonyms=antonyms(),
            ancestors=ancestors,
            glossed=glossed.with_columns(in_range=relations[glossed["adjective"]] > 0),
        )

    def matrix(self, pairs: pl.DataFrame, values: pl.Expr) -> Matrix:
        """Return nouns x adjectives, with the value of each of these pairs."""
        noun, adjective, value = pairs.select(*PAIR, values.cast(pl.Float32).alias("value")).filter(
            pl.col("value") != 0
        )
        return Matrix(
            (value.to_numpy(), (noun.to_numpy(), adjective.to_numpy())), (len(self.nouns), len(self.adjectives))
        )

    def by_relation(self, values: Matrix) -> Matrix:
        """Return nouns x relations: the sums of `values`, which is nouns x adjectives, within each relation."""
        return Matrix(values @ one_hot(self.relations))


def one_hot(classes: np.typing.NDArray[np.integer]) -> Matrix:
    """Return items x classes, with a 1 at each item's class."""
    return Matrix(sparse.eye_array(classes.max() + 1, dtype=np.float32, format="csr")[classes])


def principal(vectors: Vectors, dimensions: int) -> Vectors:
    """Return the centred vectors on their leading principal axes."""
    return np.asarray((vectors - vectors.mean(axis=0)) @ principal_axes(vectors, dimensions))


def _noun_vectors(noun_graph: Matrix, gloss_vectors: Vectors) -> Vectors:
    """Join a noun's gloss, smoothed over related nouns, with a random projection of its place in the taxonomy."""
    meaning = principal(unit(gloss_vectors + unit(noun_graph @ gloss_vectors)), GLOSS_DIMENSIONS)
    return with_classes(meaning, inventory("n").lineage(ANCESTOR_DECAY), TAXONOMY_DIMENSIONS, TAXONOMY_SHARE)


def _relations() -> np.typing.NDArray[np.uint8]:
    labels = shipped("ranges").filter(pl.col("relation") != "none")
    number = labels["relation"].rank("dense")
    return (
        inventory("a").senses.replace_strict(labels["adjective_synset"], number, default=0).to_numpy().astype(np.uint8)
    )


def _synonyms(vectors: Vectors, relations: np.typing.NDArray[np.uint8]) -> Matrix:
    """Within a cluster and a relation, the similarity of two senses is the cosine of their glosses."""
    similar = inventory("a").pointers("SIMILAR_TO")
    one, other = (similar + similar @ similar).tocoo().coords
    kept = (one != other) & (relations[one] == relations[other]) & (relations[one] > 0)
    one, other = one[kept], other[kept]
    cosines = Matrix((np.vecdot(vectors[one], vectors[other]), (one, other)), similar.shape)
    linked = Matrix(cosines.multiply(similar))
    return Matrix(strongest(cosines, SYNONYMS).maximum(linked) + sparse.eye_array(len(vectors), dtype=np.float32))


def _glossed(vectors: Vectors, ancestors: Matrix) -> pl.DataFrame:
    """Return the best of `descriptions` for each pair of senses.

    `prior` and `number` are those of the adjective's sense. `stated` is that prior if the gloss speaks of the thing
    itself, else 0. `head_similarity` and `head_above` compare the noun with the word that the adjective modifies.
    """
    nouns, adjectives, rows = inventory("n"), inventory("a"), descriptions()
    rows = rows.with_columns(
        noun=positions(rows["synset"], nouns.senses),
        word=positions(rows["word"], adjectives.words),
        head=positions(rows["head"], nouns.words),
    ).filter(pl.col("noun") >= 0)
    noun, head = rows["noun"].to_numpy(), rows["head"].clip(0).to_numpy()
    senses = mapped(nouns.prior, np.ones_like)[head]
    has_head = pl.when(pl.col("head") >= 0)
    rows = rows.with_columns(
        head_similarity=has_head.then(pl.Series(np.vecdot(vectors[noun], unit(nouns.prior[head] @ vectors)))),
        head_above=has_head.then(pl.Series(ancestors[noun].multiply(senses).sum(axis=1))),
    )
    rows = rows.join(adjectives.links.rename({"sense": "adjective"}), "word", maintain_order="left_right")
    rows = rows.sort("noun", "adjective", "role", "shades", -pl.col("prior"), "place").unique(
        PAIR, keep="first", maintain_order=True
    )
    stated = pl.col("prior") * (pl.col("role").is_in(OF_THE_THING) & ~pl.col("shades"))
    return rows.with_columns(stated=stated).drop("synset", "head")
