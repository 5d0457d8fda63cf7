"""A whole build: from a corpus to published ranges, domains and assertions."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from cypher.errors import SetupError
from cypher.graph import Graph, Row
from cypher.store.draft import Draft, Drafts
from cypher.store.revision import Revision
from kg.common.progress import stage
from kg.common.provenance import Confirm, check_replacement, described, refuse
from kg.home import Home
from kg.properties.settings import Settings
from kg.properties.stages import Stages
from kg.properties.stored import PART, built
from kg.properties.subgraphs import Subgraphs
from kg.properties.writeback import write_results
from loaders.corpus.sources import Source
from loaders.evidence import evidence_key, gather, load_evidence
from loaders.lexicon import load_lexicon, load_relatedness
from loaders.meaning.vectors import encoder_folder
from loaders.support.checkpoints import forget_unused
from loaders.support.tables import read_whole

log = logging.getLogger(__name__)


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
    settings.check()
    settings, began, key = _available(settings), time.time(), evidence_key(sources)
    scans, results = home.checkpoints / "candidates", home.checkpoints / PART
    loaded = False

    def load(drafts: Drafts, own: Draft) -> None:
        nonlocal loaded
        with stage("Scanning the corpus"):
            found = gather(sources, scans, scheduler)
        with stage("Loading WordNet and its relatedness"):
            load_lexicon(drafts)
            load_relatedness(drafts)
        with stage(f"Loading {len(found):,} candidates and the relatedness of their words"):
            load_evidence(own, found)
        loaded = True

    def first(drafts: Drafts) -> None:
        with drafts(PART) as own:
            load(drafts, own)

    with home.writing(first) as graph:
        check_replacement(graph, PART, sources, confirm)
        with Revision(graph, PART) as revision:
            last = revision.last.details if revision.last else {}
            settings = _remembered(settings, last)
            stages = Stages(Subgraphs(revision), settings, key, results)
            if last.get("key") == stages.key:
                log.info("The knowledge base is up to date.")
                return list(last["summary"])
            if not loaded and last.get("evidence") != key:
                load(partial(Revision, graph), revision)
            summary = _summary(stages)
            with stage("Writing the results"):
                write_results(revision, stages)
                record = {"inputs": described(sources), "settings": _recorded(settings), "summary": summary}
                revision.publish(record | {"evidence": key, "key": stages.key})
        for folder in [results, scans] if loaded else [results]:
            forget_unused(folder, began)
    return summary


def stages_of(graph: Graph, **changes: Any) -> Stages:
    """The stages on the stored evidence, with the stored settings but for these changes. Nothing is written."""
    record = built(graph)
    settings = Settings(**{**record["settings"], "tables": (), **changes})
    return Stages(Subgraphs(graph), settings, record["evidence"], None)


def _available(settings: Settings) -> Settings:
    if settings.encoder and settings.method != "paper":
        try:
            encoder_folder()
        except SetupError as error:
            log.warning("%s Building without it, which ranks assertions a little less well.", error)
            return replace(settings, encoder=False)
    return settings


def _remembered(settings: Settings, last: dict[str, Any]) -> Settings:
    """A relations file stays in force: as it is now or, where it is gone, as it last was."""
    if settings.relations or settings.relations_file or not last:
        return settings
    file, text = last["settings"]["relations_file"], last["settings"]["relations"]
    return replace(settings, relations_file=file, relations=read_whole(file) if Path(file).is_file() else text)


def _recorded(settings: Settings) -> dict[str, Any]:
    plain = ("method", "encoder", "min_score", "weights", "relations", "relations_file")
    return {name: getattr(settings, name) for name in plain} | {"tables": described(settings.tables)}


def _summary(stages: Stages) -> list[Row]:
    tables = {**stages.members, "assertions": stages.assertions, "inferred": stages.assertions.filter("inferred")}
    counts = {name: dict(rows.filter("accepted")["relation"].value_counts().rows()) for name, rows in tables.items()}
    return [{"relation": r} | {name: found.get(r, 0) for name, found in counts.items()} for r in stages.relations]
