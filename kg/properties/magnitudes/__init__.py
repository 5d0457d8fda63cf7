"""Magnitudes: the typical length and mass of every physical noun sense, each with an interval.

They depend on WordNet and on kg/labels alone, so they are estimated once for a machine. `glosses` reads measures and
comparatives, `signals` spreads them and the labels by MAD, and `model` fits trees to that. `adjectives` holds
assertions to the result, and `stored` writes it. See docs/magnitudes.md.
"""

import logging

import polars as pl

from kg.common.learning import BOOSTING
from kg.labels import shipped
from kg.properties.magnitudes.adjectives import held_to
from kg.properties.magnitudes.model import as_known, magnitudes
from kg.properties.magnitudes.parameters import PLAIN_PEOPLE
from kg.properties.magnitudes.signals import Nouns
from kg.properties.magnitudes.stored import write_magnitudes
from kg.safety import withheld
from loaders.meaning.vectors import Vectors
from loaders.support.checkpoints import cached_table, code_fingerprint, fingerprint
from loaders.support.matrices import Matrix
from loaders.wordnet.database import wordnet

__all__ = ["held_to", "machine_magnitudes", "write_magnitudes"]

log = logging.getLogger(__name__)


def machine_magnitudes(noun_graph: Matrix, vectors: Vectors) -> pl.DataFrame:
    """Return the rows of `model.magnitudes` from the user's cache, where their first use estimates them.

    `noun_graph` is nouns x nouns, and `vectors` is nouns x dimensions. Senses that the safety rules bar are left out.
    """
    labels = shipped("magnitudes")

    def make() -> pl.DataFrame:
        log.info("Fitting lengths and masses to %s labels, once for this machine", f"{len(labels):,}")
        return magnitudes(Nouns.of(noun_graph, vectors), as_known(labels))

    inputs = labels.hash_rows().sum(), noun_graph.nnz, float(noun_graph.sum()), float(vectors.sum())
    name = f"magnitudes-{fingerprint(code_fingerprint(__name__), BOOSTING, inputs)}"
    return cached_table(name, make).filter(_harmless())


def _harmless() -> pl.Expr:
    """Of the withheld senses, only the plain words for people by sex and age keep their size."""
    plain = wordnet().synsets.filter(pl.col("name").is_in(PLAIN_PEOPLE.split()))["id"]
    return ~pl.col("noun").is_in(withheld()) | pl.col("noun").is_in(plain.implode())
