"""Range population (WebChild, section 3): the adjective senses that each relation can have as its value."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy.special import expit, logit

from kg.mad import Parameters
from kg.properties.population import Population, Scores, populate_each
from kg.properties.range_seeds import cued_senses, cued_words, example_senses, linked_senses, listed_words
from kg.properties.relations import Relation
from kg.properties.subgraphs import Subgraphs
from loaders.meaning.vectors import Vectors
from loaders.support.matrices import Matrix, symmetric
from loaders.wordnet.inventory import Inventory

FIRST_PASS = Parameters(mu2=0.2, mu3=0.005, tolerance=1e-3)
DOUBT = 0.15  # every seed's weight for some other attribute, so that a faint seed gives a faint verdict


def published_ranges(graphs: Subgraphs, relations: Sequence[Relation], tables: pl.DataFrame) -> Scores:
    """The paper's recipe: a seed is an adjective that both WordNet and the corpus tie to the relation."""
    side = graphs.adjectives
    in_wordnet = (linked_senses(side, relations)[:, :-1] + cued_senses(graphs, relations)) > 0
    in_corpus = (cued_words(graphs, relations) + listed_words(side, relations, tables)) > 0
    words = in_corpus | (side.prior @ in_wordnet > 0)
    seeds = in_wordnet & (side.prior.T @ in_corpus > 0) | example_senses(side, relations)
    candidates = np.vstack([side.prior.T @ words > 0, words])
    return populate_each(graphs.relatedness(side), np.vstack([seeds, 0 * words]).astype(np.float32), candidates)


def mended_ranges(graphs: Subgraphs, relations: Sequence[Relation], tables: pl.DataFrame, vectors: Vectors) -> Scores:
    """All relations, and WordNet's other attributes, compete for each sense.

    A first pass from WordNet's links alone shows how far each relation's cues can be trusted, and what its
    glosses are like. A sense whose gloss is unlike them loses, however the graph leads to it.
    """
    side = graphs.adjectives
    graph = side.pointers("SIMILAR_TO") + side.pointers("ANTONYM") + 0.3 * side.pointers("ALSO_SEE")
    graph = symmetric(graph) + 0.05 * graphs.overlaps(side)
    seeds, examples = linked_senses(side, relations), example_senses(side, relations)
    seeds[examples.any(axis=1)] = 0
    seeds[:, :-1] += 2 * examples
    first = _rivalry(side, graph, seeds).scores(FIRST_PASS)
    likeness, defined = _likeness(vectors, first), cued_senses(graphs, relations)
    likeness = np.maximum(likeness, 0.8 * ((seeds[:, :-1] > 0) & (first > 0.7)))  # its link and its cluster agree
    seeds[:, :-1] += 0.5 * defined * _reliability(defined, first)
    seeds[:, :-1] += 1.5 * _unexplained(side, _strength(graphs, cued_words(graphs, relations)), first)
    seeds[:, :-1] *= np.where(side.synsets["satellite"].to_numpy()[:, None], likeness.clip(0.2, 1), 1)
    listed = _unexplained(side, listed_words(side, relations, tables), first, trust=5)
    seeds[:, :-1] += listed
    likeness[examples | (listed > 1)] = 1
    scores: Scores = expit(
        logit(_rivalry(side, graph, seeds).populate().clip(0.01, 0.99)) + 4 * (likeness.clip(0.3, 0.9) - 0.8)
    )
    # That a thing is `coloured` or `shaped` says nothing of its colour or shape.
    vacuous = [f"{cue.removesuffix('e')}ed" for relation in relations for cue in relation.cues[:1]]
    scores[side.synsets["lemmas"].list.first().is_in(vacuous).to_numpy()] = 0
    return np.where(scores < scores.max(axis=1, keepdims=True), scores.clip(0, 0.5), scores)


def _rivalry(side: Inventory, graph: Matrix, seeds: Scores) -> Population:
    """Against each relation stands the strongest other label.

    MAD holds a seed to its labels, so each seed first hears its cluster: a head its satellites and its antonym,
    and a satellite its head.
    """
    satellite, similar = side.synsets["satellite"].to_numpy()[:, None], side.pointers("SIMILAR_TO")
    seeds = seeds * np.where(satellite & (np.arange(seeds.shape[1]) == seeds.shape[1] - 1), 0.5, 1)
    votes = similar @ _capped(seeds)
    heads = seeds + ~satellite * 1.5 * votes / (votes.sum(axis=1, keepdims=True) + 2)
    heads = _capped(heads + 0.7 * (symmetric(side.pointers("ANTONYM")) @ _capped(heads)))
    seeds = np.where(satellite, 0.8 * _capped(seeds) + similar @ heads, heads)
    seeds[:, -1] += DOUBT * seeds.any(axis=1)
    seeds = _capped(seeds)
    second, best = np.sort(seeds, axis=1)[:, -2:, None].transpose(1, 0, 2)
    return Population(graph, seeds[:, :-1], np.where(seeds == best, second, best)[:, :-1])


def _capped(seeds: Scores) -> Scores:
    return np.asarray(seeds / np.maximum(seeds.sum(axis=1, keepdims=True), 1), np.float32)


def _likeness(vectors: Vectors, known: Scores) -> Scores:
    """A linear discriminant for each relation: 0 for an average gloss, 1 for an average member's."""
    centred, members = vectors - vectors.mean(axis=0), known * (known > 0.5)
    covariance = centred.T @ centred / len(centred)
    covariance += 0.3 * covariance.diagonal().mean() * np.eye(len(covariance))
    likeness = centred @ np.linalg.solve(covariance, centred.T @ members)
    return np.asarray(likeness * members.sum(axis=0) / ((likeness * members).sum(axis=0) + 1e-9), np.float32)


def _strength(graphs: Subgraphs, cued: Scores) -> Scores:
    """1 for a word that has a cue in 15% of its mentions. One mention counts for nothing."""
    total = np.bincount(graphs.candidates["a"], graphs.candidates["stated"], len(cued))
    share = (cued - 1).clip(0) / (total[:, None] + 5)
    return np.asarray((share / 0.15).clip(0, 1) * (share > 0.04), np.float32)


def _reliability(signal: Scores, known: Scores) -> Scores:
    """For each relation, how far a signal agrees with what WordNet's links give."""
    return np.asarray((signal * known).sum(axis=0) / (signal.sum(axis=0) + 1))


def _unexplained(side: Inventory, words: Scores, known: Scores, trust: float | None = None) -> Scores:
    """Seeds for cued words that have no sense in the range yet. They go to the senses that no relation claims."""
    word, sense = side.links["word"].to_numpy(), side.links["sense"].to_numpy()
    explained = np.zeros_like(words)
    np.maximum.at(explained, word, known[sense])
    free = 1 - known.max(axis=1)[sense]
    share = free**2 / side.links["number"].to_numpy() + 1e-9
    share *= free / np.bincount(word, share)[word]
    seeds = np.zeros_like(known)
    np.add.at(
        seeds,
        sense,
        (words * (1 - explained) * (trust or _reliability(words, explained)))[word] * share[:, None],
    )
    return seeds
