"""Fit weights.tsv to labels.tsv again, after a change to the features or the labels.

python -m kg.facts.refit SEEDS CHECKPOINTS CORPUS...
"""

import sys
from pathlib import Path

import polars as pl

from kg.facts.assessment import Assessment
from kg.facts.calibration import LABELS, WEIGHTS, fit
from kg.facts.harvest import Settings
from kg.facts.learning import assessed, read_corpus
from kg.facts.relations import SLOTS
from loaders.corpus.sources import find_sources
from loaders.facts.seeds import FACT, lemmatized, read_seeds


def refit(seed_file: str, checkpoints: str, *corpora: str) -> None:
    seeds, labels = lemmatized(read_seeds(seed_file, known=SLOTS)), pl.read_csv(LABELS, separator="\t", glob=False)
    corpus, _ = read_corpus(find_sources(corpora), seeds, Settings.patterns, Path(checkpoints), None)
    relations = labels["relation"].unique(maintain_order=True)
    labelled = pl.concat(assessed(Assessment(corpus, name)).join(labels, FACT) for name in relations)
    fit(labelled.sort(FACT)).write_csv(WEIGHTS, separator="\t")
    print(f"Fitted to the {len(labelled)} of {len(labels)} labelled facts that are candidates here.")


if __name__ == "__main__":
    refit(*sys.argv[1:])
