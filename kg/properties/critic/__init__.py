"""The critic: the chance that a pair of senses is typical, and that it is meaningful, whatever the corpus.

It is fitted on the labels in kg/labels, once for a machine. `lexicon` turns WordNet into vectors and matrices, `graph`
spreads labels and glosses by MAD, `signals` describes a pair, and `model` fits boosted trees to those signals.
`proposals` lists the pairs that are judged in advance.
"""

import logging
from dataclasses import replace

import polars as pl

from kg.common.learning import BOOSTING
from kg.labels import shipped
from kg.properties.critic.lexicon import PAIR, Lexicon
from kg.properties.critic.model import Critic, Remembering, given_label
from kg.properties.critic.proposals import proposals
from loaders.meaning.descriptions import descriptions
from loaders.meaning.vectors import sense_vectors
from loaders.support.checkpoints import cached_object, code_fingerprint, fingerprint
from loaders.support.matrices import Matrix, positions
from loaders.support.threads import repeatable
from loaders.wordnet.inventory import inventory

__all__ = ["PAIR", "Critic", "Remembering", "fitted_critic", "given_label", "machine_critic", "shipped_labels"]

log = logging.getLogger(__name__)


def shipped_labels() -> pl.DataFrame:
    """Return the `noun` and `adjective` (places in their inventories) and the `label` of kg's labelled pairs."""
    rows = shipped("assertions")
    ends = {end: positions(rows[f"{end}_synset"], inventory(end[0]).senses) for end in PAIR}
    return rows.select(**ends, label="label").filter(pl.min_horizontal(PAIR) >= 0).sort(PAIR)


def fitted_critic(noun_graph: Matrix, encoder: bool, labels: pl.DataFrame) -> Critic:
    """Return a critic that is fitted on these labels, and has judged its proposals."""
    with repeatable():
        lexicon = Lexicon.of(noun_graph, *sense_vectors(encoder))
        critic = Critic.fit(lexicon, labels)
    return replace(critic, judged=critic.judge(proposals(lexicon, labels, noun_graph)))


def machine_critic(noun_graph: Matrix, encoder: bool) -> Critic:
    """Return the critic of the shipped labels from the user's cache, where its first use fits it."""

    def make() -> Critic:
        labels = shipped_labels()
        log.info("Fitting the critic to %s labels, once for this machine", f"{len(labels):,}")
        return fitted_critic(noun_graph, encoder, labels)

    inputs = code_fingerprint("kg.labels"), descriptions().hash_rows().sum(), noun_graph.nnz, float(noun_graph.sum())
    key = fingerprint(code_fingerprint(__name__), BOOSTING, encoder, inputs, pl.__version__)
    return cached_object(f"critic-{key}", make)
