"""Fitting the critic to labels, and judging pairs of senses with it."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy.special import expit

from kg.common.learning import Chances, Trees, logit
from kg.properties.critic import signals
from kg.properties.critic.graph import AssertionGraph, Edges, spread_signals
from kg.properties.critic.lexicon import PAIR, Lexicon
from kg.properties.critic.parameters import GIVEN_LABEL, LEAST_EXPLAINED, ROUNDS, SEED_FOLDS, TRUST_IN_TREES
from kg.properties.critic.signals import table
from loaders.support.matrices import Floats, Indices
from loaders.support.threads import repeatable

BATCH = 200_000  # pairs whose signals are held at once
QUESTIONS = {"typical": pl.col("label") == "T", "meaningful": pl.col("label") != "W"}
VERDICT = pl.Schema(
    {"noun": pl.Int64(), "adjective": pl.Int64(), "typical": pl.Float32(), "meaningful": pl.Float32()}
    | {"label": pl.String(), "neighbours": pl.List(pl.Int32)}
)


@dataclass(frozen=True)
class Knowledge:
    """All that the signals of a pair are read from."""

    graph: AssertionGraph
    labels: pl.DataFrame  # `noun`, `adjective`, `label`
    scores: Floats  # MAD's, for the graph's nodes
    nouns: pl.DataFrame  # each sense's traits
    adjectives: pl.DataFrame

    def signals(self, pairs: pl.DataFrame, edges: Edges) -> pl.DataFrame:
        """Return a row of signals for each of these distinct pairs, whose `edges` these are."""
        lexicon = self.graph.lexicon
        groups = [
            self.nouns[pairs["noun"]],
            self.adjectives[pairs["adjective"]],
            table("glosses", signals.gloss_signals(lexicon, pairs)),
            table("meaning", signals.meaning_signals(lexicon, pairs)),
            table("labels", signals.label_signals(lexicon, self.labels, pairs)),
            table("MAD", spread_signals(edges, self.scores)),
        ]
        return pl.concat(groups, how="horizontal")


def study(lexicon: Lexicon, labels: pl.DataFrame, folds: Indices) -> tuple[Knowledge, pl.DataFrame]:
    """Return what is known with all the labels, and each labelled pair's signals without the labels of its fold.

    So a labelled pair looks to the trees as a new pair will.
    """
    graph = AssertionGraph.of(lexicon, labels)
    edges, places = graph.edges(graph.nodes), graph.places(labels)
    traits = table("noun", signals.noun_traits(lexicon)), table("adjective", signals.adjective_traits(lexicon))
    parts = []
    for fold in np.unique(folds):
        hidden = folds == fold
        partial = Knowledge(graph, labels.filter(~hidden), graph.spread(edges, places[hidden]), *traits)
        parts.append(partial.signals(labels.filter(hidden), edges[places[hidden]]))
    in_order = pl.concat(parts)[np.argsort(np.argsort(folds, kind="stable"))]
    return Knowledge(graph, labels, graph.spread(edges), *traits), in_order


@dataclass(frozen=True)
class Critic:
    knowledge: Knowledge
    trees: dict[str, Trees]  # for each of QUESTIONS
    judged: pl.DataFrame  # verdicts that need not be computed again

    @classmethod
    def fit(cls, lexicon: Lexicon, labels: pl.DataFrame) -> Self:
        """`labels` has a `noun`, an `adjective` and their `label`: T, P or W."""
        knowledge, seen = study(lexicon, labels, np.random.default_rng(0).integers(SEED_FOLDS, size=len(labels)))
        trees = {truth.name: Trees.fit(seen, truth, ROUNDS[truth.name]) for truth in labels.select(**QUESTIONS)}
        return cls(knowledge, trees, pl.DataFrame(schema=VERDICT))

    def judge(self, pairs: pl.DataFrame) -> pl.DataFrame:
        """Return a VERDICT for each distinct `noun` and `adjective` among the pairs, sorted by them.

        `typical` and `meaningful` are the trees' chances. They leave out the pair's own `label`: see `given_label`.
        `neighbours` are the nearest nouns for which the adjective, or a synonym, is labelled typical.
        """
        pairs = pairs.select(PAIR).cast(pl.Int64).unique()
        new = pairs.join(self.judged, PAIR, "anti").sort("adjective", "noun")
        with repeatable():
            verdicts = [self._verdicts(batch) for batch in new.iter_slices(BATCH)]
        return pl.concat([self.judged.join(pairs, PAIR, "semi"), *verdicts]).sort(PAIR)

    def _verdicts(self, pairs: pl.DataFrame) -> pl.DataFrame:
        graph = self.knowledge.graph
        edges = graph.edges(pairs)
        seen = self.knowledge.signals(pairs, edges)
        rows = pairs.with_columns(**{question: trees.chances(seen) for question, trees in self.trees.items()})
        likely = np.flatnonzero(rows["typical"].to_numpy() >= LEAST_EXPLAINED)
        rows = rows.join(self.knowledge.labels, PAIR, "left", maintain_order="left")
        rows = rows.join(graph.labelled_neighbours(pairs[likely], edges[likely]), PAIR, "left", maintain_order="left")
        return rows.select(VERDICT.names()).cast(VERDICT)


def given_label(question: str, chances: ArrayLike, labels: pl.Series) -> Chances:
    """Return the chances once each pair's own label, where it has one, is weighed too."""
    shift = labels.replace_strict(GIVEN_LABEL[question], default=None, return_dtype=pl.Float64).to_numpy()
    return np.where(np.isnan(shift), chances, expit(TRUST_IN_TREES * logit(chances) + shift))
