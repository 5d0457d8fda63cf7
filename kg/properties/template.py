"""The database from which a machine's new knowledge bases are copied: WordNet, and the results of an empty corpus.

Its part `properties` is not published. A build makes that equal to its own results, and so writes only what its corpus
changes.
"""

import logging
import shutil
from functools import partial
from pathlib import Path

import polars as pl

from cypher.store.revision import Revision
from kg.common.stages import Stages
from kg.home import Home
from kg.properties.results import find_results
from kg.properties.settings import Settings
from kg.properties.stored import PART
from kg.properties.subgraphs import Subgraphs
from kg.server import offline, tools
from loaders.lexicon import load_wordnet
from loaders.support.cache import cached
from loaders.support.checkpoints import code_fingerprint, fingerprint
from loaders.support.progress import stage

log = logging.getLogger(__name__)


def machine_template(no_candidates: pl.DataFrame, encoder: bool) -> Path:
    """Return the folder for `offline.clone` from the user's cache, where its first use makes it."""

    def make(folder: Path) -> None:
        log.info("Preparing what no corpus changes, once for this machine")
        home, scan = Home(folder / "kb"), no_candidates.clone
        try:
            with home.writing(partial(offline.create, load=load_wordnet)) as graph, Revision(graph, PART) as revision:
                results = find_results(Subgraphs(revision, scan), scan, Settings(encoder=encoder), Stages())
                with stage("Writing what WordNet alone gives"):
                    results.write(revision)
            offline.save(home.server, folder)
        finally:
            home.server.stop()
        shutil.rmtree(home.path)
        log.info("The machine is prepared. Now for your corpus.")

    key = fingerprint(code_fingerprint("kg", "loaders", "cypher"), encoder, tools.NEO4J, pl.__version__)
    return cached(f"derived-template-{key}", make)
