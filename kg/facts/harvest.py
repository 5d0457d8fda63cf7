"""`kg harvest`, as a list of stages."""

import logging
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from functools import cache, partial
from pathlib import Path

import numpy as np
import polars as pl

from cypher.store.revision import Revision
from kg.common.progress import stage
from kg.common.provenance import Confirm, check_replacement, described, refuse
from kg.facts.learning import Learned, learn, read_corpus
from kg.facts.relations import SLOTS, THRESHOLD, THRESHOLDS
from kg.facts.report import draw
from kg.facts.store import PART, write_facts
from kg.home import Home
from kg.safety import demeaning_facts
from loaders.corpus.sources import Source
from loaders.facts.seeds import lemmatized, read_seeds, wordnet_seeds
from loaders.lexicon import load_lexicon
from loaders.support.checkpoints import checkpoint, fingerprint, forget_unused, release
from loaders.wordnet.database import wordnet

log = logging.getLogger(__name__)

CURVES = "precision-recall.png"


@dataclass(frozen=True)
class Settings:
    threshold: float | None = None  # the least score of an accepted fact, instead of each relation's own
    patterns: int = 400  # kept for a relation by theta, and as many stems again


def harvest(
    home: Home,
    sources: Sequence[Source],
    seed_file: Source | None = None,
    settings: Settings = Settings(),
    scheduler: str | None = None,
    confirm: Confirm = refuse,
) -> pl.DataFrame:
    """Replace the knowledge base's facts. Returns the report, a row a relation."""
    with stage("Reading seeds"):
        given = read_seeds(seed_file.url, seed_file.reading.encoding, SLOTS) if seed_file else wordnet_seeds(wordnet())
        seeds = lemmatized(given)
    inputs = [*sources, seed_file] if seed_file else sources
    with home.writing(first=load_lexicon) as graph:
        check_replacement(graph, PART, inputs, confirm)
        learned = _learned(sources, seeds, settings.patterns, home.checkpoints / PART, scheduler)
        facts = learned.facts.filter(~demeaning_facts(learned.facts))
        usual = pl.col("relation").replace_strict(THRESHOLDS, default=THRESHOLD)
        facts = facts.with_columns(accepted=pl.col("score") >= (settings.threshold or usual))
        accepted = facts.group_by("relation").agg(pl.col("accepted").sum())
        report = learned.report.join(accepted, "relation", "left", maintain_order="left")
        report = report.with_columns(pl.col("accepted").fill_null(0))
        with stage("Storing facts"):
            load_lexicon(partial(Revision, graph))
            stated = seeds.filter(pl.col("weight") > 0, ~demeaning_facts(seeds))
            details = {"inputs": described(inputs), "settings": asdict(settings), "report": report.to_dicts()}
            write_facts(graph, facts, stated, learned.patterns, details)
        draw(report, home.path / CURVES)
    return report


def _learned(sources: Sequence[Source], seeds: pl.DataFrame, most: int, folder: Path, scheduler: str | None) -> Learned:
    """From the checkpoints if nothing has changed."""

    @cache
    def anew() -> Learned:
        began = time.time()
        learned = learn(*read_corpus(sources, seeds, most, folder, scheduler), seeds)
        forget_unused(folder, began)
        return learned

    digest = int(np.bitwise_xor.reduce(seeds.hash_rows().to_numpy()))
    name = fingerprint(sources, digest, most, release("loaders"), release("kg"))

    def table(part: str) -> pl.DataFrame:
        return checkpoint(folder, f"{part}-{name}", lambda: getattr(anew(), part))

    return Learned(*(table(field.name) for field in fields(Learned)))
