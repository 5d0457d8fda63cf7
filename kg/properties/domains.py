"""Domain population (WebChild, section 4): the noun senses that can have each relation."""

import numpy as np

from kg.properties.attestation import Attestation
from kg.properties.population import Population, Scores, populate_each
from loaders.matrices import matrix

CHANCE = (
    0.4  # a noun is in the domain if the relation has this much of its usual share of the noun's adjectives
)


def mended_domains(evidence: Attestation) -> Scores:
    """A sense's own adjectives seed it. Those of other relations are the rivals, and a definition outweighs them."""
    in_range = evidence.in_range
    said, total = (evidence.mentions @ in_range).toarray(), evidence.mentions.sum(axis=1)[:, None]
    expected = CHANCE * total * said.sum(axis=0) / total.sum()
    defined = (evidence.by_senses(evidence.glossed.filter(place="defining")) @ in_range).toarray().clip(0, 1)
    said, scale = said + defined * (3 + 3 * expected), 1 + said + expected + defined * (3 + 3 * expected)
    # Rare relations have faint seeds, which the dummy label would drown.
    boost = 1 / np.maximum((expected / scale).mean(axis=0), 1e-4)
    return Population(evidence.graphs.noun_graph, boost * said / scale, boost * expected / scale).populate()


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
    unambiguous = (np.diff(nouns.prior.indptr) == 1)[:, None] & (
        stated @ certain + in_adjective_gloss.toarray() > 0
    )
    senses = nouns.prior.T @ words + in_noun_gloss @ possible > 0
    seeds = nouns.prior.T @ unambiguous + in_noun_gloss @ certain > 0
    return populate_each(
        graphs.relatedness(nouns),
        np.vstack([seeds, 0 * words]).astype(np.float32),
        np.vstack([senses, words]),
    )
