"""Fitting the critic to labels, and judging pairs of senses with it."""

from collections.abc import Callable, Collection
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
from loaders.support.checkpoints import Rowwise
from loaders.support.matrices import Floats, Indices
from loaders.support.progress import progress
from loaders.support.threads import repeatable

Remembering = Callable[[Rowwise], Rowwise]  # `Stages.remembering`

BATCH = 100_000  # pairs whose signals are held at once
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
    with progress("spreading labels", len(labels)) as advance:
        for fold in np.unique(folds):
            hidden = folds == fold
            partial = Knowledge(graph, labels.filter(~hidden), graph.spread(edges, places[hidden]), *traits)
            parts.append(partial.signals(labels.filter(hidden), edges[places[hidden]]))
            advance(hidden.sum())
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

    def judge(self, pairs: pl.DataFrame, remembering: Remembering = lambda make: make) -> pl.DataFrame:
        """Return a VERDICT for each distinct `noun` and `adjective` among the pairs, sorted by them.

        `typical` and `meaningful` are the trees' chances. They leave out the pair's own `label`: see `given_label`.
        `neighbours` are the nearest nouns for which the adjective, or a synonym, is labelled typical.
        """
        return self._with_judged(pairs, remembering(self._verdicts))

    def meaningful(self, pairs: pl.DataFrame, remembering: Remembering = lambda make: make) -> pl.DataFrame:
        """Return the same as `judge`, but sooner, as `typical` and `neighbours` may be null."""
        return self._with_judged(pairs, remembering(self._meaningful))

    def _with_judged(self, pairs: pl.DataFrame, verdicts: Rowwise) -> pl.DataFrame:
        pairs = pairs.select(PAIR).cast(pl.Int64).unique()
        new = verdicts(pairs.join(self.judged, PAIR, "anti"))
        return pl.concat([self.judged.join(pairs, PAIR, "semi"), new]).sort(PAIR)

    def _meaningful(self, pairs: pl.DataFrame) -> pl.DataFrame:
        return self._verdicts(pairs, ["meaningful"])

    def _verdicts(self, pairs: pl.DataFrame, questions: Collection[str] = QUESTIONS) -> pl.DataFrame:
        graph, found = self.knowledge.graph, [pl.DataFrame(schema=VERDICT)]
        with repeatable(), progress("judging pairs", len(pairs)) as advance:
            for batch in pairs.sort("adjective", "noun").iter_slices(BATCH):
                edges = graph.edges(batch)
                seen = self.knowledge.signals(batch, edges)
                rows = batch.with_columns(**{question: self.trees[question].chances(seen) for question in questions})
                if "typical" in questions:
                    likely = np.flatnonzero(rows["typical"].to_numpy() >= LEAST_EXPLAINED)
                    rows = rows.join(graph.labelled_neighbours(batch[likely], edges[likely]), PAIR, "left")
                found.append(rows.join(self.knowledge.labels, PAIR, "left"))
                advance(len(batch))
        return pl.concat(found, how="diagonal_relaxed").cast(VERDICT)


def given_label(question: str, chances: ArrayLike, labels: pl.Series) -> Chances:
    """Return the chances once each pair's own label, where it has one, is weighed too."""
    shift = labels.replace_strict(GIVEN_LABEL[question], default=None, return_dtype=pl.Float64).to_numpy()
    return np.where(np.isnan(shift), chances, expit(TRUST_IN_TREES * logit(chances) + shift))
