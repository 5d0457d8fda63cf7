"""Range population (WebChild, section 3): the adjective senses that each relation can have as its value."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from kg.labels import shipped
from kg.mad import mad
from kg.properties.parameters import ALSO_SEE_WEIGHT, CUED_SHARE, OVERLAP_WEIGHT, RANGE_SPREADING, UNLABELLED_DOUBT
from kg.properties.range_seeds import Mask, cued_words, linked_senses, listed_words
from kg.properties.relations import Relation
from kg.properties.scores import verdicts
from kg.properties.senses import example_senses
from kg.properties.settings import Settings
from kg.properties.subgraphs import Subgraphs
from loaders.candidates.html_tables import table_columns
from loaders.meaning.vectors import Vectors, sense_vectors
from loaders.support.matrices import Floats, matrix, symmetric
from loaders.wordnet.inventory import Inventory

NONE = "none"  # the label of a sense that is the value of no relation


def score_ranges(graphs: Subgraphs, settings: Settings) -> pl.DataFrame:
    """Return the `verdicts` on adjective senses. All relations compete for each sense, so it joins at most one.

    The seeds are the labels in kg/labels, overruled by what the user's relations and tables claim. MAD spreads them
    over WordNet's clusters and the overlap of glosses.
    """
    side, relations = graphs.adjectives, settings.schema.relations
    seeds = _labelled(side, relations)
    if any(relation.custom for relation in relations):
        examples = example_senses(relations, graphs.candidates, settings.encoder)
        _overrule(seeds, _of_own_relations(side, relations, examples))
    named = listed_words(side, relations, table_columns(settings.tables)) | _often_cued(graphs, relations)
    if named.any():
        _overrule(seeds, _of_named_words(side, named, seeds, sense_vectors(settings.encoder)[1]))

    links = side.pointers("SIMILAR_TO", "ANTONYM") + ALSO_SEE_WEIGHT * side.pointers("ALSO_SEE")
    result = mad(symmetric(links) + OVERLAP_WEIGHT * graphs.overlaps(side), seeds, RANGE_SPREADING)
    shares = result.scores[:, :-1] / (result.scores.sum(axis=1) + result.dummy)[:, None]
    return verdicts(shares.astype(np.float32), side.senses, settings.relation_names)


def _labelled(side: Inventory, relations: Sequence[Relation]) -> Floats:
    """Return senses x (relations, NONE). The labels of a relation that the user has replaced count as NONE."""
    labels, names = shipped("ranges"), pl.Series([*(relation.name for relation in relations), NONE])
    built_in = [relation.name for relation in relations if not relation.custom]
    label = labels.select(pl.when(pl.col("relation").is_in(built_in)).then("relation").otherwise(pl.lit(NONE)))
    seeds: Floats = matrix(labels["adjective_synset"], side.senses, label.to_series(), names).toarray()
    seeds[~seeds.any(axis=1) & (side.synsets["lexname"] == "adj.pert").to_numpy(), -1] = UNLABELLED_DOUBT
    return seeds


def _overrule(seeds: Floats, claimed: Mask) -> None:
    """Give the senses that are `claimed` (senses x relations) to the last relation that claims each."""
    for column in np.flatnonzero(claimed.any(axis=0)):
        seeds[claimed[:, column]] = np.arange(seeds.shape[1]) == column


def _of_own_relations(side: Inventory, relations: Sequence[Relation], examples: Mask) -> Mask:
    """Return senses x relations: the examples and attributes of the user's relations, with their satellites."""
    named = (examples | linked_senses(side, relations)) & [each.custom for each in relations]
    heads = named & ~side.synsets["satellite"].to_numpy()[:, None]
    return np.asarray(named | (side.pointers("SIMILAR_TO") @ heads > 0) & ~named.any(axis=1, keepdims=True))


def _often_cued(graphs: Subgraphs, relations: Sequence[Relation]) -> Mask:
    """Return words x relations: whether the corpus often says the word with a cue of one of the user's relations."""
    cued = cued_words(graphs, [each if each.custom else Relation(each.name) for each in relations])
    total = np.bincount(graphs.candidates["a"], graphs.candidates["stated"], len(cued))
    return np.asarray((cued >= 2) & (cued >= CUED_SHARE * total[:, None]))


def _of_named_words(side: Inventory, named: Mask, seeds: Floats, vectors: Vectors) -> Mask:
    """Return senses x relations, for the `named` words (words x relations) that have no sense in the range yet.

    Of a word's senses that no other relation claims, the one nearest to the range's members is taken.
    """
    claimed, members = np.zeros(seeds[:, :-1].shape, np.bool_), seeds[:, :-1]
    likeness = vectors @ (vectors.T @ members)
    for word, column in np.argwhere(named & (side.prior @ members == 0)):
        senses = side.prior[[word]].indices
        if len(free := senses[~members[senses].any(axis=1)]):
            claimed[free[likeness[free, column].argmax()], column] = True
    return claimed
