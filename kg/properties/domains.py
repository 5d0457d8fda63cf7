"""Domain population (WebChild, section 4): the noun senses that can have each relation."""

import numpy as np

from kg.properties.attestation import Attestation
from kg.properties.population import Population, Scores, populate_each
from loaders.support.matrices import matrix, unit

CHANCE = 0.4  # a noun is in the domain if the relation has this much of its usual share of the noun's adjectives


def mended_domains(evidence: Attestation) -> Scores:
    """A sense's adjectives seed it, with those of other relations as rivals, and a definition outweighs them."""
    graph, total = evidence.graphs.noun_graph, evidence.total[:, None]
    said = (evidence.mentions @ evidence.in_range).toarray()
    expected = CHANCE * total * said.sum(axis=0) / total.sum()
    said += (evidence.defined @ evidence.in_range).toarray().clip(0, 1) * (3 + 3 * expected)
    seeds, rivals = (counts / (1 + said + expected) for counts in (said, expected))
    # MAD holds a seed to its labels, so each first hears its neighbours. The scale lifts rare relations
    # above the dummy label.
    nearby, scale = unit(graph, "l1"), 1 / np.maximum(rivals.mean(axis=0), 1e-4)
    return Population(graph, *(scale * (own + nearby @ (own + nearby @ own)) for own in (seeds, rivals))).populate()


def published_domains(evidence: Attestation) -> Scores:
    """Seeds pair an adjective of one relation with a noun that has one sense, or whose gloss has the adjective."""
    graphs, in_range = evidence.graphs, evidence.in_range
    nouns, adjectives, pairs, glosses = (
        graphs.nouns,
        graphs.adjectives,
        graphs.candidates,
        graphs.gloss_mentions,
    )
    possible = (adjectives.prior @ in_range).toarray() > 0
    certain = possible & (possible.sum(axis=1, keepdims=True) == 1)
    stated = matrix(pairs["noun"], nouns.words, pairs["adjective"], adjectives.words, pairs["stated"])
    in_noun_gloss = matrix(glosses["synset"], nouns.senses, glosses["word"], adjectives.words)
    in_adjective_gloss = matrix(glosses["word"], nouns.words, glosses["synset"], adjectives.senses) @ in_range
    words = (stated @ possible + in_adjective_gloss.toarray()) > 0
    unambiguous = (np.diff(nouns.prior.indptr) == 1)[:, None] & (stated @ certain + in_adjective_gloss.toarray() > 0)
    senses = nouns.prior.T @ words + in_noun_gloss @ possible > 0
    seeds = nouns.prior.T @ unambiguous + in_noun_gloss @ certain > 0
    return populate_each(
        graphs.relatedness(nouns),
        np.vstack([seeds, 0 * words]).astype(np.float32),
        np.vstack([senses, words]),
    )
