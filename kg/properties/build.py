"""A whole build, top to bottom: from a corpus to published ranges, domains and assertions."""

import logging
import time
from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

import polars as pl

from cypher.store.draft import Draft, Drafts
from cypher.store.revision import Revision
from cypher.store.writer import sole_writer
from kg.common.provenance import Confirm, check_replacement, described, refuse
from kg.common.sense_graphs import SenseGraphs
from kg.common.stages import Stages
from kg.corrections import Corrector
from kg.home import Home
from kg.properties import said
from kg.properties.results import Results, find_results
from kg.properties.settings import Settings
from kg.properties.stored import PART, stored_evidence
from kg.properties.subgraphs import Subgraphs
from kg.properties.template import machine_template
from kg.server import offline
from kg.server.server import Server
from loaders.corpus.sources import Source
from loaders.evidence import evidence_key, gather, load_evidence
from loaders.lexicon import load_wordnet
from loaders.support.checkpoints import code_fingerprint, fingerprint, forget_unused
from loaders.support.progress import stage

log = logging.getLogger(__name__)

FEW_CANDIDATES = 100_000  # up to which it is quicker to add them to a copy of the template than to import everything


def build(
    home: Home,
    sources: Sequence[Source],
    settings: Settings,
    confirm: Confirm = refuse,
    scheduler: str | None = None,
) -> dict[str, Any]:
    """Build the properties of the knowledge base in `home`, and return the details of its manifest.

    The last complete build stays in place until this one is published.
    """
    began, corpus = time.time(), Corpus(home, sources, scheduler)
    settings.check()
    with home.reserved(partial(_first_database, corpus, settings)) as graph:
        check_replacement(graph, PART, sources, confirm)
        if stored_evidence(graph) not in (corpus.loaded_for("mended"), corpus.loaded_for("paper")):
            corpus.scan()  # Before the claim, which a hosted server would cut if it stayed idle through a long scan.
        with sole_writer(graph), Revision(graph, PART) as revision:
            details = revision.last.details if revision.last else {}
            settings = settings.following(details.get("settings"))
            corrector, outdated = Corrector(revision, [PART]), details.get("key") != corpus.built_with(settings)
            if revision.last:
                corrector.adopt_edits()
            if outdated:
                corrector.lift()
                if stored_evidence(revision) != corpus.loaded_for(settings.method):
                    corpus.load(partial(Revision, graph), revision, settings)
                details = corpus.write(revision, corpus.results(revision, settings))
            elif not corpus.is_scanned:
                log.info("The knowledge base is up to date.")
            with stage("Publishing") if outdated else nullcontext():
                corrector.follow_file(settings.schema.corrections)
                corrector.apply(details)
                if outdated or corrector.has_written:
                    revision.publish(details)
        if corpus.is_scanned:
            forget_unused(home.checkpoints / "candidates", began)
            forget_unused(home.checkpoints / PART, began)
            said.report_unplaced(details["said"])
    return details


@dataclass
class Corpus:
    """The user's files, and the steps of a build that they go through. They are scanned once, if at all."""

    home: Home
    sources: Sequence[Source]
    scheduler: str | None
    _candidates: pl.DataFrame | None = None

    @cached_property
    def key(self) -> str:
        return evidence_key(self.sources)

    @property
    def is_scanned(self) -> bool:
        return self._candidates is not None

    def loaded_for(self, method: str) -> str:
        """Return the fingerprint of what `load` writes."""
        return fingerprint(self.key, method)

    def built_with(self, settings: Settings) -> str:
        """Return the fingerprint of all that decides the results."""
        return fingerprint(self.key, code_fingerprint("kg"), settings)

    def scan(self) -> pl.DataFrame:
        """Return the candidates."""
        if self._candidates is None:
            with stage("Scanning the corpus"):
                self._candidates = gather(self.sources, self.home.checkpoints / "candidates", self.scheduler)
        return self._candidates

    def load(self, drafts: Drafts, draft: Draft, settings: Settings) -> None:
        """Write WordNet into its own parts, unless they have it, and the candidates into `draft`."""
        found = self.scan()
        load_wordnet(drafts)
        with stage(f"Loading {len(found):,} candidates"):
            load_evidence(draft, found, self.loaded_for(settings.method), related=settings.method == "paper")

    def results(self, store: Revision | None, settings: Settings) -> Results:
        """Run the stages, or take them from their checkpoints."""
        stages = Stages(self.home.checkpoints / PART, fingerprint(self.key, code_fingerprint("kg")))
        return find_results(Subgraphs(store, self.scan), self.scan, settings, stages)

    def write(self, draft: Draft, results: Results) -> dict[str, Any]:
        """Write the results, and return the details for the manifest."""
        with stage("Writing the results"):
            return results.write(draft) | {"inputs": described(self.sources), "key": self.built_with(results.settings)}


def _first_database(corpus: Corpus, settings: Settings, server: Server) -> None:
    """Give a private server its database, with as much of the build in it as is quicker to write offline."""

    def everything(drafts: Drafts) -> None:
        results = corpus.results(None, settings) if settings.method != "paper" and SenseGraphs.are_pulled() else None
        with drafts(PART) as draft:
            corpus.load(drafts, draft, settings)
            if results:
                draft.publish(corpus.write(draft, results))

    if len(corpus.scan()) > FEW_CANDIDATES or settings.method == "paper":
        offline.create(server, everything)
    else:
        offline.clone(server, machine_template(corpus.scan().clear(), settings.encoder))
        server.start()
        if SenseGraphs.are_pulled():
            corpus.results(None, settings)  # into their checkpoints, while the server starts
