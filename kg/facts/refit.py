"""Fit weights.tsv to labels.tsv again, after a change to the features or the labels.

python -m kg.facts.refit SEEDS CHECKPOINTS CORPUS...
"""

import sys
from pathlib import Path

import polars as pl

from kg.facts.algorithm import induce_patterns
from kg.facts.calibration import LABELS, WEIGHTS, fit
from kg.facts.classifier import classify, prepare_training, train
from kg.facts.extraction import Extraction, extract
from kg.facts.parameters import Settings
from kg.facts.pattern_vectors import weigh_patterns
from kg.facts.relations import SLOTS
from kg.facts.training import best_candidates, training_set
from loaders.corpus.sources import find_sources
from loaders.facts.seeds import FACT, lemmatized, read_seeds


def classified(extraction: Extraction, relation: str) -> pl.DataFrame:
    """Return the relation's likeliest candidates with their features."""
    weights = weigh_patterns(extraction, relation)
    candidates = best_candidates(extraction, relation, weights)
    training = prepare_training(extraction, relation, training_set(extraction, relation, candidates))
    return classify(extraction, training, weights, train(extraction, training, weights)[0], candidates)


def refit(seed_file: str, checkpoints: str, *corpora: str) -> None:
    seeds, labels = lemmatized(read_seeds(seed_file, known=SLOTS)), pl.read_csv(LABELS, separator="\t", glob=False)
    sources = find_sources(corpora)
    patterns = induce_patterns(sources, seeds, Settings.patterns, Path(checkpoints))
    extraction = extract(sources, patterns, seeds, Path(checkpoints), None)
    relations = labels["relation"].unique(maintain_order=True)
    labelled = pl.concat(classified(extraction, name).join(labels, FACT) for name in relations)
    fit(labelled.sort(FACT)).write_csv(WEIGHTS, separator="\t")
    print(f"Fitted to the {len(labelled)} of {len(labels)} labelled facts that are candidates here.")


if __name__ == "__main__":
    refit(*sys.argv[1:])
