"""The critic: the chance that a pair of senses is typical, and that it is meaningful, whatever the corpus.

It is fitted on the labels in kg/labels, once for a machine. `lexicon` turns WordNet into vectors and matrices, `graph`
spreads labels and glosses by MAD, `signals` describes a pair, and `model` fits boosted trees to those signals.
`proposals` lists the pairs that are judged in advance.
"""

import logging
import pickle
from dataclasses import replace
from pathlib import Path

import polars as pl

from kg.common.learning import BOOSTING
from kg.labels import shipped
from kg.properties.critic.lexicon import PAIR, Lexicon
from kg.properties.critic.model import Critic, given_label
from kg.properties.critic.proposals import proposals
from loaders.meaning.descriptions import descriptions
from loaders.meaning.vectors import sense_vectors
from loaders.support.cache import cached
from loaders.support.checkpoints import code_fingerprint, fingerprint
from loaders.support.matrices import Matrix, positions
from loaders.support.threads import repeatable
from loaders.wordnet.inventory import inventory

__all__ = ["PAIR", "Critic", "fitted_critic", "given_label", "machine_critic", "shipped_labels"]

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
    labels = shipped_labels()

    def make(folder: Path) -> None:
        log.info("Fitting the critic to %s labels, once for this machine", f"{len(labels):,}")
        (folder / "critic.pickle").write_bytes(pickle.dumps(fitted_critic(noun_graph, encoder, labels)))

    tables = [table.hash_rows().sum() for table in (labels, shipped("ranges"), descriptions())]
    key = fingerprint(
        code_fingerprint(__name__), BOOSTING, encoder, tables, noun_graph.nnz, float(noun_graph.sum()), pl.__version__
    )
    critic: Critic = pickle.loads((cached(f"derived-critic-{key}", make) / "critic.pickle").read_bytes())
    return critic
