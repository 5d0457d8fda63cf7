"""How well magnitudes are estimated for nouns whose labels are hidden: `python -m benchmarks.magnitudes`.

It pulls the noun graph from the knowledge base in `$KG_HOME`, else in `./kb`.
"""

import numpy as np
import polars as pl

from cypher.graph import Row
from kg.cli.options import print_rows
from kg.common.learning import folds_of
from kg.common.quantities import SI
from kg.home import Home
from kg.labels import shipped
from kg.properties.critic import machine_critic
from kg.properties.magnitudes.model import as_known, estimates, hidden
from kg.properties.magnitudes.signals import TARGETS, Nouns, Values
from kg.properties.subgraphs import Subgraphs
from loaders.support.matrices import Indices
from loaders.wordnet.inventory import inventory

CLEARLY = {"length": 2, "mass": 3}  # the ratio from which two labels count as a pair with a clear order
PAIRS = 100_000


def compared(nouns: Nouns, known: Values, rows: Indices) -> pl.DataFrame:
    """Return `noun`, `quantity`, its `truth` and the estimate for the nouns in `rows`, with their labels hidden."""
    return pl.concat(
        table.with_columns(noun=rows, quantity=pl.lit(quantity), truth=known[rows, TARGETS.index(quantity)])
        for quantity, table in estimates(nouns, hidden(known, rows), rows).items()
    ).fill_nan(None)


def cross_validated(nouns: Nouns, known: Values) -> pl.DataFrame:
    """Return what `compared` does for every label. Each fold is hidden from the signals, trees and intervals alike."""
    labelled = np.flatnonzero(~np.isnan(known).all(axis=1))
    folds = folds_of("outer " + inventory("n").synsets["name"].gather(labelled))
    return pl.concat(compared(nouns, known, labelled[folds == fold]) for fold in np.unique(folds))


def figures(held_out: pl.DataFrame) -> list[Row]:
    """Return a row of figures for each quantity, from the rows of `compared`."""
    return [_figures(quantity, held_out.filter(quantity=quantity)) for quantity in SI]


def _figures(quantity: str, rows: pl.DataFrame) -> Row:
    truth, estimate, margin = rows.drop_nulls("truth").select("truth", "logarithm", "margin").to_numpy().T
    error = np.abs(truth - estimate)
    one, other = np.random.default_rng(0).integers(len(truth), size=(2, PAIRS))
    clear = truth[one] - truth[other] >= np.log10(CLEARLY[quantity])
    return {
        "quantity": quantity,
        "labels": len(truth),
        "median error": float(10 ** np.median(error)),
        "within the interval": float(np.mean(error <= margin)),
        "pairs in order": float(np.mean((estimate[one] > estimate[other])[clear])),
        "given where it applies": rows.drop_nulls("truth")["applies"].mean(),
        "given where it does not": rows.filter(pl.col("truth").is_null())["applies"].mean(),
    }


if __name__ == "__main__":
    with Home.locate(None).connect() as graph:
        noun_graph = Subgraphs(graph).noun_graph
    vectors = machine_critic(noun_graph, True).knowledge.graph.lexicon.nouns
    print_rows(figures(cross_validated(Nouns.of(noun_graph, vectors), as_known(shipped("magnitudes")))), None)
