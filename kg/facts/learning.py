"""From a corpus and seeds to scored facts (2011 paper, Algorithm 1). No database is involved."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import polars as pl

from cypher.errors import InputError
from kg.common.progress import stage
from kg.facts.assessment import Assessment
from kg.facts.calibration import probability
from kg.facts.clusters import described_patterns
from kg.facts.corpus import Corpus, prepare
from kg.facts.examples import grounds
from kg.facts.linking import link_senses
from kg.facts.patterns import FOLDS, assess_patterns, searched, seed_keys
from kg.facts.report import figures
from kg.facts.senses import Senses
from loaders.corpus.scan import scan
from loaders.corpus.sources import Source
from loaders.facts.arguments import concept_texts
from loaders.facts.matches import Extract, Induce
from loaders.support.threads import CORES, in_order, repeatable, threads
from loaders.wordnet.database import wordnet

LEAST_FOUND = FOLDS  # seeds that the corpus must have for a relation to be learned
ASSESSED_A_SEED = 30  # for each of them, the trees pass so many candidates on
ASSESSED = range(2000, 120_000)
LEAST_SCORE = 0.3  # of a candidate that is kept
SMALL = 30  # a file is small if the richest has so many times its matches of seeds
REPORT = pl.Schema(
    [
        ("relation", pl.String()),
        *((name, pl.Int64()) for name in ("seeds", "found", "patterns")),
        *((name, pl.Float64()) for name in ("precision", "recall", "precision_at_60", "modularity")),
        ("curve", pl.List(pl.Float64)),
        ("note", pl.String()),
    ]
)


@dataclass(frozen=True)
class Learned:
    facts: pl.DataFrame  # new ones, scored but not yet accepted or rejected
    patterns: pl.DataFrame
    report: pl.DataFrame  # a row a relation


def read_corpus(
    sources: Sequence[Source], seeds: pl.DataFrame, most: int, checkpoints: Path, scheduler: str | None
) -> tuple[Corpus, pl.DataFrame]:
    """Both scans. Returns their evidence, and the `snippet` and `source` of each of extraction's rows."""
    seeds = seeds.drop_nulls()
    positives = seeds.filter(pl.col("weight") > 0)
    if positives.is_empty():
        raise InputError("No seed has a head and a tail of one or two words that WordNet knows.")
    with stage("Inducing patterns"):
        kept = assess_patterns(_induce(sources, positives, checkpoints, scheduler), positives, most)
    if kept.is_empty():
        raise InputError("The corpus states too few of the seeds to give a pattern. Add text or seeds.")
    with stage("Extracting candidates"):
        patterns = searched(kept)
        counts = scan(sources, Extract(patterns["key"].to_numpy()), checkpoints, scheduler)
    with stage("Comparing words"), repeatable():
        return prepare(counts, patterns, kept, seeds, Senses(wordnet())), counts.select("snippet", "source")


def _induce(sources: Sequence[Source], seeds: pl.DataFrame, checkpoints: Path, scheduler: str | None) -> pl.DataFrame:
    """Small files get no say in the patterns, so that adding one leaves the others' extraction as it was."""
    job = Induce(seed_keys(seeds))
    matches = scan(sources, job, checkpoints, scheduler)
    sizes = [len(scan([source], job, checkpoints)) for source in sources]
    least = max(sizes) / SMALL
    if 0 < sum(size for size in sizes if size < least) < sum(sizes) / 10:
        return scan([source for source, size in zip(sources, sizes, strict=True) if size >= least], job, checkpoints)
    return matches


def learn(corpus: Corpus, snippets: pl.DataFrame, seeds: pl.DataFrame) -> Learned:
    """Assess each relation of `seeds` that has enough of them in the corpus."""
    given = seeds.group_by("relation").agg(seeds=(pl.col("weight") > 0).sum())
    given = given.sort(-pl.col("seeds").cast(pl.Int64), "relation")
    with stage("Assessing facts"), repeatable(), threads(min(CORES, 4)) as pool:
        results = list(in_order(pool, partial(_relation, corpus, snippets), given["relation"], len(given)))
    rows = [row | figures for row, (figures, _) in zip(given.to_dicts(), results, strict=True)]
    tables = [found for _, found in results if found]
    if not tables:
        notes = "; ".join(f"{row['relation']} was {row['note']}" for row in rows[:3])
        raise InputError(f"Nothing to harvest. {notes}. Add text or seeds.")
    facts, patterns = (pl.concat(parts) for parts in zip(*tables, strict=True))
    with stage("Linking senses"):
        facts = link_senses(facts.join(seeds, ["relation", "head", "tail"], "anti"), Senses(wordnet()))
    return Learned(facts.sort("relation", "head", "tail"), patterns, pl.DataFrame(rows, REPORT))


def assessed(assessment: Assessment) -> pl.DataFrame:
    """The candidates that the trees pass on, with their features and as `relation`, `head` and `tail`."""
    evidence = assessment.corpus.evidence
    best = assessment.assess(min(max(ASSESSED_A_SEED * len(assessment.found), ASSESSED.start), ASSESSED.stop))
    at = best["candidate"].to_numpy()
    head, tail = (concept_texts(pl.Series(evidence.concepts[evidence.ends[end]])) for end in (at, at ^ 1))
    return best.with_columns(relation=pl.lit(assessment.relation), head=head, tail=tail)


def _relation(
    corpus: Corpus, snippets: pl.DataFrame, relation: str
) -> tuple[dict[str, Any], tuple[pl.DataFrame, pl.DataFrame] | None]:
    """A row of the report and, unless the relation is skipped, its facts and patterns."""
    assessment = Assessment(corpus, relation)
    found = len(assessment.found)
    if found < LEAST_FOUND:
        return {"found": found, "note": f"skipped: fewer than {LEAST_FOUND} seeds in the corpus"}, None
    if corpus.kept.filter(relation=relation, without=FOLDS).is_empty():
        return {"found": found, "note": "skipped: no pattern"}, None
    if not len(assessment.candidates):
        return {"found": found, "note": "skipped: its patterns match nothing but seeds"}, None
    best = assessed(assessment)
    facts = best.select("candidate", "relation", "head", "tail", score=probability(relation, best, found).round(4))
    facts = facts.filter(pl.col("score") >= LEAST_SCORE).sort("score", descending=True, maintain_order=True)
    at = facts["candidate"].to_numpy()
    patterns, modularity = described_patterns(assessment, at if len(at) else assessment.found["candidate"].to_numpy())
    row = figures(assessment.cross_validate()) or {"note": "not cross-validated: no negative seeds in the corpus"}
    facts = facts.drop("candidate").hstack(grounds(assessment, at, snippets))
    return row | {"found": found, "patterns": len(patterns), "modularity": modularity}, (facts, patterns)
