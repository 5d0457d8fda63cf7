"""Nouns and adjectives as vectors, in which senses that go with the same partners lie close together.

A sense's partners are the senses of the other part of speech that it is paired with: `sour` is a partner of `lemon`.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl
from scipy import sparse

from kg.labels import shipped
from kg.properties.senses.parameters import ANCESTOR_DECAY, CLASS_DIMENSIONS, CLASS_SHARE, GLOSS_DIMENSIONS
from loaders.meaning.vectors import Vectors, principal_axes, sense_vectors, with_classes
from loaders.support.checkpoints import cached_object, code_fingerprint, fingerprint
from loaders.support.matrices import Matrix, matrix, unit
from loaders.wordnet.inventory import Inventory, inventory

PARTNER = {"n": "a", "a": "n"}
NAMES = {"n": "noun", "a": "adjective"}


@dataclass(frozen=True)
class Space:
    """One part of speech. Senses and words are numbered as in its inventory."""

    pos: str
    senses: Vectors  # senses x dimensions: unit vectors, whose origin is the mean of general English
    words: Vectors  # words x dimensions: the mean of each word's senses, by their priors
    glosses: Vectors  # the other part's senses x dimensions: where their glosses lie in this space
    relatives: Matrix  # senses x senses: weights on the senses near each one in WordNet

    @property
    def side(self) -> Inventory:
        return inventory(self.pos)


@cache
def spaces(encoder: bool) -> dict[str, Space]:
    """Return the space of the nouns ("n") and of the adjectives ("a"), which are made once for a machine."""
    key = fingerprint(encoder, code_fingerprint("kg.properties.senses", "kg.labels", "loaders"))
    return cached_object(f"spaces-{key}", lambda: _spaces(encoder))


def _spaces(encoder: bool) -> dict[str, Space]:
    nouns, adjectives = inventory("n"), inventory("a")
    of_nouns, of_adjectives = sense_vectors(encoder)
    ancestors, near = nouns.ancestors(ANCESTOR_DECAY), adjectives.neighbourhood
    lineage = nouns.lineage(ANCESTOR_DECAY)
    ranges = shipped("ranges").filter(pl.col("relation") != "none")
    relations = ranges["relation"].unique().sort()
    in_range = matrix(ranges["adjective_synset"], adjectives.senses, ranges["relation"], relations)
    cluster = near + near @ near
    return {
        "n": _space(nouns, of_nouns, of_adjectives, lineage, nouns.neighbourhood + unit(ancestors, "l1")),
        "a": _space(adjectives, of_adjectives, of_nouns, in_range, cluster - sparse.diags_array(cluster.diagonal())),
    }


def _space(side: Inventory, glosses: Vectors, other_glosses: Vectors, classes: Matrix, relatives: Matrix) -> Space:
    """Join each sense's gloss, smoothed over its relatives, with a random projection of its `classes`."""
    smoothed = unit(glosses + unit(relatives @ glosses))
    smoothed -= smoothed.mean(axis=0)
    axes = principal_axes(smoothed, GLOSS_DIMENSIONS[side.pos])
    senses = with_classes(smoothed @ axes, classes, CLASS_DIMENSIONS[side.pos], CLASS_SHARE)
    tags = np.bincount(side.links["sense"], side.links["tagged"], len(senses)).astype(np.float32)
    senses = unit(senses - tags @ senses / tags.sum())
    projected = (other_glosses - other_glosses.mean(axis=0)) @ axes
    padded = np.pad(projected, [(0, 0), (0, CLASS_DIMENSIONS[side.pos])])
    return Space(side.pos, senses, side.prior @ senses, padded, Matrix(relatives))
