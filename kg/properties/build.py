"""A whole build, top to bottom: from a corpus to published ranges, domains and assertions."""

import logging
import time
from collections.abc import Callable, Sequence
from functools import cache, partial

import polars as pl

from cypher.graph import Row
from cypher.store.draft import Draft, Drafts
from cypher.store.revision import Revision
from cypher.store.writer import sole_writer
from kg.common.provenance import Confirm, check_replacement, described, refuse
from kg.common.stages import Stages
from kg.home import Home
from kg.properties import default, paper, said
from kg.properties.acceptance import accept
from kg.properties.critic import machine_critic
from kg.properties.magnitudes import write_magnitudes
from kg.properties.senses import Usage
from kg.properties.senses.stored import write_topic
from kg.properties.settings import Settings
from kg.properties.stored import PART
from kg.properties.subgraphs import Subgraphs
from kg.properties.writeback import summary, write_results
from loaders.corpus.sources import Source
from loaders.evidence import evidence_key, gather, load_evidence
from loaders.lexicon import load_lexicon, load_relatedness
from loaders.support.checkpoints import code_fingerprint, fingerprint, forget_unused
from loaders.support.progress import stage

log = logging.getLogger(__name__)

METHODS = {"mended": default.populate, "paper": paper.populate}


def build(
    home: Home,
    sources: Sequence[Source],
    settings: Settings,
    confirm: Confirm = refuse,
    scheduler: str | None = None,
) -> list[Row]:
    """Build the properties of the knowledge base in `home`, and return a summary row for each relation.

    The last complete build stays in place until this one is published.
    """
    began, evidence = time.time(), evidence_key(sources)
    scans, results = home.checkpoints / "candidates", home.checkpoints / PART

    @cache
    def candidates() -> pl.DataFrame:
        with stage("Scanning the corpus"):
            return gather(sources, scans, scheduler)

    def first_import(drafts: Drafts) -> None:
        with drafts(PART) as draft:
            _load(drafts, draft, candidates(), evidence)

    settings.check()
    with home.reserved(first_import) as graph:
        check_replacement(graph, PART, sources, confirm)
        if Subgraphs(graph).evidence != evidence:
            candidates()  # Before the claim, which a hosted server would cut if it stayed idle through a long scan.
        with sole_writer(graph), Revision(graph, PART) as revision:
            last = revision.last.details if revision.last else {}
            settings = settings.following(last.get("settings"))
            key = fingerprint(evidence, code_fingerprint("kg"), settings)
            if last.get("key") == key:
                log.info("The knowledge base is up to date.")
                return list(last["summary"])

            graphs = Subgraphs(revision)
            if graphs.evidence != evidence:
                _load(partial(Revision, graph), revision, candidates(), evidence)
            stages = partial(Stages, results, fingerprint(evidence, code_fingerprint("kg")))
            scores = METHODS[settings.method](graphs, settings, stages())
            accepted = accept(scores, settings)
            counts = summary(accepted, settings)
            scoring = partial(_score_said, candidates, graphs, scores.readings, settings)
            claims = stages().table("Finding what is said", scoring, settings.of_said)
            claims = said.judged(claims, accepted.ranges, settings.schema)
            told = said.summary(claims)
            with stage("Writing the results"):
                write_results(revision, accepted, settings)
                said.write_said(revision, claims)
                measured = write_magnitudes(revision, scores.magnitudes)
                write_topic(revision, Usage.of(graphs.candidates))
                record = {"inputs": described(sources), "settings": settings.record(), "summary": counts}
                revision.publish(record | {"said": told, "magnitudes": measured, "evidence": evidence, "key": key})
        for folder in [results, scans] if candidates.cache_info().currsize else [results]:
            forget_unused(folder, began)
    said.report_unplaced(told)
    return counts


def _score_said(
    scan: Callable[[], pl.DataFrame], graphs: Subgraphs, readings: pl.DataFrame, settings: Settings
) -> pl.DataFrame:
    """Return the `scored` rows. They come from the scan, which has their groups and the words that WordNet lacks."""
    critic = machine_critic(graphs.noun_graph, settings.encoder)
    return said.scored(scan(), said.likeliest(graphs.candidates, readings), critic.judge, settings.schema)


def _load(drafts: Drafts, draft: Draft, candidates: pl.DataFrame, evidence: str) -> None:
    """Write what the stages will pull: WordNet into its own parts, and the corpus's candidates into `draft`."""
    with stage("Loading WordNet and its relatedness"):
        load_lexicon(drafts)
        load_relatedness(drafts)
    with stage(f"Loading {len(candidates):,} candidates and the relatedness of their words"):
        load_evidence(draft, candidates, evidence)
