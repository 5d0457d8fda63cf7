"""Refit every weight that ships with `kg build`, from kg/labels and the starter corpus alone.

python -m kg.evaluation FOLDER

FOLDER gets a knowledge base of the starter corpus. The critic is no part of this, as each machine fits its own.
"""

import logging
import sys
from pathlib import Path

from kg.evaluation.refit import refit
from kg.home import Home
from kg.properties.build import build
from kg.properties.said import scoring
from kg.properties.senses import fitting
from kg.properties.settings import WEIGHTS, Settings
from kg.properties.subgraphs import Subgraphs
from loaders.corpus.sources import find_sources
from loaders.wordnet.download import starter_corpus


def refit_all(home: Home) -> None:
    """Write the weights of the sense model, of said rows and of text, and print their cross-validated figures."""
    try:
        build(home, find_sources([starter_corpus()]), Settings())
        with home.connect() as graph:
            print(*fitting.refit(Subgraphs(graph).candidates), scoring.refit(), sep="\n")
            result = refit(graph, None, encoder=True)
        result.write(WEIGHTS)
        print(*result.figures, sep="\n")
    finally:
        home.server.stop()


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    refit_all(Home.locate(Path(sys.argv[1])))
