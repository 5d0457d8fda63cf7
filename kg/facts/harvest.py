"""`kg harvest`: read the seeds, run Algorithm 1 unless its results are kept, accept facts and store them."""

import time
from collections.abc import Sequence
from dataclasses import asdict, fields
from functools import cache, partial
from pathlib import Path

import numpy as np
import polars as pl

from cypher.store.manifest import manifests
from cypher.store.revision import Revision
from cypher.store.writer import sole_writer
from kg.common.progress import stage
from kg.common.provenance import Confirm, check_replacement, described, refuse
from kg.facts.algorithm import Harvested, harvest_facts
from kg.facts.parameters import DEFAULTS, THRESHOLD, THRESHOLDS, Settings
from kg.facts.relations import SLOTS
from kg.facts.report import draw
from kg.facts.store import PART, write_facts
from kg.home import Home
from kg.safety import harmful_facts
from loaders.corpus.sources import Source
from loaders.facts.seeds import lemmatized, read_seeds, wordnet_seeds
from loaders.lexicon import load_lexicon
from loaders.support.checkpoints import checkpoint, fingerprint, forget_unused, release
from loaders.wordnet.database import wordnet

CURVES = "precision-recall.svg"


def harvest(
    home: Home,
    sources: Sequence[Source],
    seed_file: Source | None = None,
    settings: Settings = DEFAULTS,
    scheduler: str | None = None,
    confirm: Confirm = refuse,
) -> pl.DataFrame:
    """Replace the knowledge base's facts. Returns the report, a row a relation."""
    with stage("Reading seeds"):
        given = read_seeds(seed_file.url, seed_file.reading.encoding, SLOTS) if seed_file else wordnet_seeds(wordnet())
        seeds = lemmatized(given)
    inputs = [*sources, seed_file] if seed_file else sources
    with home.reserved(first=load_lexicon) as graph:
        check_replacement(graph, PART, inputs, confirm)
        agreed = manifests(graph).get(PART)
        harvested = _checkpointed(sources, seeds, settings.patterns, home.checkpoints / PART, scheduler)
        facts = harvested.facts.filter(~harmful_facts(harvested.facts))
        usual = pl.col("relation").replace_strict(THRESHOLDS, default=THRESHOLD)
        facts = facts.with_columns(accepted=pl.col("score") >= (settings.threshold or usual))
        accepted = facts.group_by("relation").agg(pl.col("accepted").sum())
        report = harvested.report.join(accepted, "relation", "left", maintain_order="left")
        report = report.with_columns(pl.col("accepted").fill_null(0))
        with stage("Storing facts"), sole_writer(graph):
            if manifests(graph).get(PART) != agreed:  # Another machine has harvested meanwhile.
                check_replacement(graph, PART, inputs, confirm)
            load_lexicon(partial(Revision, graph))
            stated = seeds.filter(pl.col("weight") > 0, ~harmful_facts(seeds))
            details = {"inputs": described(inputs), "settings": asdict(settings), "report": report.to_dicts()}
            write_facts(graph, facts, stated, harvested.patterns, details)
        draw(report, home.path / CURVES)
    return report


def _checkpointed(
    sources: Sequence[Source], seeds: pl.DataFrame, most: int, folder: Path, scheduler: str | None
) -> Harvested:
    """Return what `harvest_facts` does, from the checkpoints if nothing has changed."""

    @cache
    def anew() -> Harvested:
        began = time.time()
        harvested = harvest_facts(sources, seeds, most, folder, scheduler)
        forget_unused(folder, began)
        return harvested

    digest = int(np.bitwise_xor.reduce(seeds.hash_rows().to_numpy()))
    name = fingerprint(sources, digest, most, release("loaders"), release("kg"))

    def table(part: str) -> pl.DataFrame:
        return checkpoint(folder, f"{part}-{name}", lambda: getattr(anew(), part))

    return Harvested(*(table(field.name) for field in fields(Harvested)))
