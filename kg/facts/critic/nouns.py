"""What the critic knows of noun senses before it sees a fact: their vectors, their neighbours and their names."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from scipy import sparse

from kg.facts import parameters
from kg.facts.lexicon import text_vectors
from kg.facts.words import projected
from loaders.corpus.tokens import Mask
from loaders.meaning.vectors import Vectors, principal_axes, sense_vectors
from loaders.support.matrices import Matrix, closest, tf_idf, unit
from loaders.wordnet.inventory import inventory

THINGS = """artifact#n#1 animal#n#1 food#n#1 food#n#2 plant#n#2 fungus#n#1 natural_object#n#1 body_part#n#1 material#n#1
    geological_formation#n#1 body_of_water#n#1 publication#n#1 currency#n#1"""
NO_THINGS = "drug#n#1 drug_of_abuse#n#1 hominid#n#1"  # What is inferred of these would be medical advice, or of people.


@dataclass(frozen=True)
class Nouns:
    """The senses are numbered as in `inventory("n")`."""

    vectors: Vectors  # (senses, dimensions): unit vectors whose product is the similarity of two senses.
    glosses: Vectors  # (senses, NOUN_DIMENSIONS): unit vectors of the glosses alone, on the `axes`.
    axes: Vectors  # (the encoder's dimensions, NOUN_DIMENSIONS): the principal axes of the glosses.
    ancestors: Matrix  # (senses, senses): 1 for the hypernym, and less for each further level.
    neighbours: Matrix  # (senses, senses): weights of the most similar other senses, which sum to 1.
    words: pl.Series  # (senses,): the word that best names each, or null if it has only a proper name.
    things: Mask  # (senses,): the physical things, of which facts are read from glosses and inferred.

    @classmethod
    def of_wordnet(cls) -> Self:
        nouns = inventory("n")
        encoded, _ = sense_vectors(encoder=True)
        axes = principal_axes(encoded, parameters.NOUN_DIMENSIONS)
        axes = axes * np.sign(axes.sum(axis=0))  # An eigenvector's sign differs between machines.
        glosses = unit((encoded - encoded.mean(axis=0)) @ axes)
        ancestors = nouns.ancestors(parameters.ANCESTOR_DECAY)
        meaning = unit(glosses + parameters.ANCESTOR_GLOSSES * unit(ancestors @ glosses))
        lineage = projected(
            tf_idf(ancestors + sparse.eye_array(len(glosses), format="csr")), parameters.LINEAGE_DIMENSIONS
        )
        share = parameters.LINEAGE_SHARE
        vectors = np.hstack([(1 - share) ** 0.5 * meaning, share**0.5 * lineage], dtype=np.float32)
        words = _best_words()
        things = nouns.under(THINGS.split()) & ~nouns.under(NO_THINGS.split()) & words.is_not_null().to_numpy()
        return cls(vectors, glosses, axes, ancestors, _neighbours(vectors), words, things)

    def tail_vectors(self, tails: pl.Series) -> Vectors:
        """Return unit vectors in the space of the `glosses`, as (tails, NOUN_DIMENSIONS)."""
        return np.asarray(unit(text_vectors(tails, self.axes)))


def _neighbours(vectors: Vectors) -> Matrix:
    """Return each sense's closest others. Only its own lexicographer file is searched, which saves most of the time."""
    files = inventory("n").synsets["lexname"].to_numpy()
    senses, others, similarities = [], [], []
    for file in np.unique(files):
        alike = np.flatnonzero(files == file)
        nearest, similarity = closest(vectors, alike, alike, min(parameters.SIMILAR_SENSES, len(alike)), itself=False)
        senses.append(alike.repeat(nearest.shape[1]))
        others.append(nearest.ravel())
        similarities.append(similarity.ravel())
    weights = np.concatenate(similarities) ** parameters.SENSE_SHARPNESS
    return Matrix(unit(Matrix((weights, (np.concatenate(senses), np.concatenate(others))), (len(files),) * 2), "l1"))


def _best_words() -> pl.Series:
    """Return each sense's first lemma, unless a later one far more often has this sense."""
    nouns = inventory("n")
    lemmas = nouns.synsets.select("lemmas").with_row_index("sense").explode("lemmas")
    lemmas = lemmas.select(
        "sense", text=pl.col("lemmas").str.to_lowercase(), place=pl.int_range(pl.len()).over("sense")
    )
    links = nouns.links.with_columns(text=nouns.words.gather(nouns.links["word"])).join(lemmas, ["sense", "text"])
    best = links.sort(-pl.col("prior").sqrt() / (1 + pl.col("place")), "place").unique("sense", keep="first")
    senses = pl.int_range(len(nouns.senses), eager=True)
    return senses.replace_strict(best["sense"], best["text"], default=None).alias("head")
