"""`kg harvest`: read the seeds, run Algorithm 1, judge what it finds, and store the facts that are accepted."""

import time
from collections.abc import Sequence
from dataclasses import asdict, fields, replace
from functools import cache, partial
from pathlib import Path

import polars as pl

from cypher.store.manifest import manifests
from cypher.store.revision import Revision
from cypher.store.writer import sole_writer
from kg.common.provenance import Confirm, check_replacement, described, refuse
from kg.facts.algorithm import Harvested, harvest_facts
from kg.facts.critic.judge import judge
from kg.facts.linking import tail_synsets
from kg.facts.parameters import DEFAULTS, OWN_THRESHOLD, SCARCE_THRESHOLD, SEED_THRESHOLD, THRESHOLD, Settings
from kg.facts.relations import GLOSS_CUES, SLOTS, is_judged
from kg.facts.report import draw, with_counts
from kg.facts.seeds import Seeds, gather_seeds
from kg.facts.store import PART, write_facts
from kg.home import Home
from kg.safety import harmful_facts
from kg.server import offline
from loaders.corpus.sources import Source
from loaders.lexicon import load_lexicon
from loaders.meaning.vectors import encoder_folder
from loaders.support.checkpoints import checkpoint, code_fingerprint, fingerprint, forget_unused
from loaders.support.progress import stage

CURVES = "precision-recall.svg"


def harvest(
    home: Home,
    sources: Sequence[Source],
    seed_file: Source | None = None,
    settings: Settings = DEFAULTS,
    scheduler: str | None = None,
    confirm: Confirm = refuse,
) -> pl.DataFrame:
    """Replace the knowledge base's facts, and return the report, which has a row for each relation."""
    with stage("Reading seeds"):
        seeds = gather_seeds(seed_file)
    encoder_folder()  # If it cannot be downloaded, say so before the corpus is read.
    inputs = [*sources, seed_file] if seed_file else sources
    with home.reserved(partial(offline.create, load=load_lexicon)) as graph:
        agreed = manifests(graph).get(PART)
        check_replacement(graph, PART, inputs, confirm)
        harvested = _checkpointed(sources, seeds, settings.patterns, home.checkpoints / PART, scheduler)
        facts = accept(harvested.facts, settings.threshold)
        report = with_counts(harvested.report, facts)
        with stage("Storing facts"), sole_writer(graph):
            if manifests(graph).get(PART) != agreed:  # Another machine has harvested meanwhile.
                check_replacement(graph, PART, inputs, confirm)
            load_lexicon(partial(Revision, graph))
            details = {"inputs": described(inputs), "settings": asdict(settings), "report": report.to_dicts()}
            write_facts(graph, facts, harvested.patterns, details)
        draw(report, home.path / CURVES)
    return report


def accept(facts: pl.DataFrame, threshold: float | None) -> pl.DataFrame:
    """Return the scored facts that are safe, with whether each is `accepted`. The threshold is that of new facts."""
    relation, names = pl.col("relation"), facts["relation"].unique()
    of_new = relation.replace_strict({name: threshold or _usual_threshold(name) for name in names})
    of_seed = relation.replace_strict({name: SEED_THRESHOLD * is_judged(name) for name in names})
    least = pl.when(pl.col("origin").is_in(["seed", "labelled"])).then(of_seed).otherwise(of_new)
    return facts.filter(~harmful_facts(facts)).with_columns(accepted=pl.col("score") >= least)


def _usual_threshold(relation: str) -> float:
    if relation in GLOSS_CUES or relation == "IsA":
        return THRESHOLD
    return SCARCE_THRESHOLD if relation in SLOTS else OWN_THRESHOLD


def scored_facts(
    sources: Sequence[Source], seeds: Seeds, most_patterns: int, checkpoints: Path, scheduler: str | None = None
) -> Harvested:
    """Return the results of Algorithm 1, with the critic's facts in the place of its candidates."""
    harvested = harvest_facts(sources, seeds.all, most_patterns, checkpoints, scheduler)
    with stage("Judging facts"):
        facts = judge(harvested.facts, seeds)
        return replace(harvested, facts=facts.with_columns(tail_synsets(facts)))


def _checkpointed(
    sources: Sequence[Source], seeds: Seeds, most_patterns: int, folder: Path, scheduler: str | None
) -> Harvested:
    """Return the `scored_facts`, from the checkpoints if nothing has changed."""

    @cache
    def anew() -> Harvested:
        began = time.time()
        harvested = scored_facts(sources, seeds, most_patterns, folder, scheduler)
        forget_unused(folder, began)
        return harvested

    name = fingerprint(sources, seeds.given.hash_rows().sum(), len(seeds.labelled), most_patterns)
    name = fingerprint(name, code_fingerprint("loaders", "kg"))

    def table(part: str) -> pl.DataFrame:
        return checkpoint(folder, f"{part}-{name}", lambda: getattr(anew(), part))

    return Harvested(*(table(field.name) for field in fields(Harvested)))
