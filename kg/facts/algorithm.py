"""Algorithm 1 of the 2011 paper: from a corpus and seeds to candidate facts. No database is involved."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import polars as pl

from cypher.errors import InputError
from kg.facts.classifier import classify, cross_validate, prepare_training, train
from kg.facts.clusters import describe_patterns
from kg.facts.examples import best_matches, with_examples
from kg.facts.extraction import FOUND, POSITIVE, Extraction, extract
from kg.facts.parameters import ALL_FOLDS, LEAST_FOUND, LEAST_RANDOM, MOST_POSITIVES, RELATIONS_AT_ONCE
from kg.facts.pattern_vectors import weigh_patterns
from kg.facts.patterns import best_patterns, match_seeds
from kg.facts.report import REPORT, figures
from kg.facts.training import best_candidates, training_set
from loaders.corpus.sources import Source
from loaders.support.progress import progress, stage
from loaders.support.threads import CORES, in_order, repeatable, threads


@dataclass(frozen=True)
class Harvested:
    facts: pl.DataFrame  # What `classify` passes on, with examples. The critic decides which are accepted.
    patterns: pl.DataFrame
    report: pl.DataFrame  # A row for each relation.


def harvest_facts(
    sources: Sequence[Source], seeds: pl.DataFrame, most_patterns: int, checkpoints: Path, scheduler: str | None = None
) -> Harvested:
    """Return the facts that the corpus states as it states the seeds. This is the paper's procedure HARVEST."""
    with stage("Inducing patterns"):
        patterns = induce_patterns(sources, seeds, most_patterns, checkpoints, scheduler)  # line 2
    with stage("Extracting candidates"):
        extraction = extract(sources, patterns, seeds, checkpoints, scheduler)  # lines 3 to 6
    with stage("Assessing facts"):
        return assess_relations(extraction, seeds)  # lines 7 to 12


def induce_patterns(
    sources: Sequence[Source], seeds: pl.DataFrame, most: int, checkpoints: Path, scheduler: str | None = None
) -> pl.DataFrame:
    """Return each relation's `best_patterns`. This is the paper's procedure INDUCE_PATTERNS."""
    positives = seeds.drop_nulls(["x", "y"]).filter(POSITIVE)
    if positives.is_empty():
        raise InputError("No seed has a head and a tail of one or two words that WordNet knows.")
    matches = match_seeds(sources, positives, checkpoints, scheduler)  # lines 16 to 18
    patterns = best_patterns(matches, positives, most)  # line 19
    if patterns.is_empty():
        raise InputError("The corpus states too few of the seeds to give a pattern. Add text or seeds.")
    return patterns


def assess_relations(extraction: Extraction, seeds: pl.DataFrame) -> Harvested:
    """Return the results of `assess` for all the relations, those with most seeds first."""
    given = seeds.group_by("relation").agg(seeds=POSITIVE.sum().cast(pl.Int64)).sort(-pl.col("seeds"), "relation")
    results, costs = [], given["seeds"].clip(LEAST_RANDOM, MOST_POSITIVES)  # The time follows the training set.
    with repeatable(), threads(min(CORES, RELATIONS_AT_ONCE)) as pool, progress("assessing", sum(costs)) as advance:
        assessed = in_order(pool, partial(assess, extraction), given["relation"], len(given))
        for result, cost in zip(assessed, costs, strict=True):
            results.append(result)
            advance(cost)
    report = given.hstack(pl.concat(result.report for result in results))
    learned = [result for result in results if len(result.patterns)]
    if not learned:
        notes = "; ".join(report.head(3).select(pl.format("{} was {}", "relation", "note")).to_series())
        raise InputError(f"Nothing to harvest. {notes}. Add text or seeds.")
    facts = with_examples(pl.concat(each.facts for each in learned), extraction.snippets)
    return Harvested(facts, pl.concat(each.patterns for each in learned), report)


def assess(extraction: Extraction, relation: str) -> Harvested:
    """Return a relation's candidates, its patterns and its row of the report, which says why if it is skipped.

    The candidates have the `places` of their examples, which are fetched for all the relations at once.
    """
    found = len(extraction.seeds.filter(FOUND, POSITIVE, relation=relation))
    if found < LEAST_FOUND:
        return _skipped(found, f"fewer than {LEAST_FOUND} seeds in the corpus")
    if extraction.chosen.filter(relation=relation, held_out=ALL_FOLDS).is_empty():
        return _skipped(found, "no pattern")
    weights = weigh_patterns(extraction, relation)
    candidates = best_candidates(extraction, relation, weights)
    if not len(candidates):
        return _skipped(found, "its patterns match nothing but seeds")

    training = prepare_training(extraction, relation, training_set(extraction, relation, candidates))  # line 7
    model, _ = train(extraction, training, weights)  # lines 9 to 11
    best = classify(extraction, training, weights, model, candidates)  # line 12

    passed = best["candidate"].to_numpy()
    patterns, modularity = describe_patterns(extraction, relation, passed)
    row = {"found": found, "patterns": len(patterns), "modularity": modularity}
    report = pl.DataFrame([row | figures(cross_validate(extraction, training))], REPORT)
    facts = best.with_columns(seeds_found=found).join(
        best_matches(extraction, weights, passed), "candidate", maintain_order="left"
    )
    return Harvested(facts.drop("candidate"), patterns, report)


def _skipped(found: int, reason: str) -> Harvested:
    report = pl.DataFrame([{"found": found, "note": f"skipped: {reason}"}], REPORT)
    return Harvested(pl.DataFrame(), pl.DataFrame(), report)
