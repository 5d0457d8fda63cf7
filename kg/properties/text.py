"""What the corpus adds to the critic. Text tells what is possible more than what is typical, so it only adjusts.

Counts are measured against what frequency alone predicts, so that the weights carry over to other corpora.
"""

import numpy as np
import polars as pl
from numpy.typing import ArrayLike
from scipy import sparse

from kg.common.learning import logit
from kg.mad import mad
from kg.properties.critic import PAIR
from kg.properties.critic.lexicon import Lexicon
from kg.properties.parameters import FAINT_TEXT, LEAST_SPREAD, LIFTS, SMOOTHING, TEXT_SPREADING, WELL_DESCRIBED
from loaders.support.matrices import Floats, Indices, Matrix, cells

BLOCK = 200_000  # pairs whose neighbours are looked up at once


def text_signals(pairs: pl.DataFrame, said: pl.DataFrame, lexicon: Lexicon, noun_graph: Matrix) -> pl.DataFrame:
    """Return a row of signals for each judged pair, the critic's own log-odds among them.

    `pairs` are distinct and have `noun`, `adjective` and `typical`. `said` are the corpus's `attestations`.
    Every signal from text is 0 for a noun that the corpus does not describe.
    """
    noun, adjective = (pairs[name].to_numpy() for name in PAIR)
    own = lexicon.matrix(said, pl.col("mentions"))
    total = own.sum(axis=1)[noun]

    def observed_and_expected(mentions: Matrix) -> tuple[Floats, Floats]:
        return cells(mentions, noun, adjective), total * (mentions.sum(axis=0) / (own.sum() + 1))[adjective]

    def lift(observed: Floats, expected: Floats, smoothing: float = SMOOTHING) -> Floats:
        return np.asarray(np.log((observed + smoothing) / (expected + smoothing)).clip(*LIFTS))

    pooled = observed_and_expected(Matrix(own @ lexicon.synonyms.T))
    rivals, relation = lexicon.by_relation(own), lexicon.relations[adjective]
    among_rivals = cells(rivals, noun, relation) * own.sum(axis=0)[adjective] / (rivals.sum(axis=0)[relation] + 1)

    nodes = np.flatnonzero((total > 0) & ((pairs["typical"].to_numpy() >= LEAST_SPREAD) | (pooled[0] > 0)))
    heard = np.zeros((len(pairs), 2), np.float32)
    seeds = np.column_stack(pooled) / (total + WELL_DESCRIBED)[:, None]
    heard[nodes] = _from_neighbours(related_pairs(noun[nodes], adjective[nodes], noun_graph), seeds[nodes])
    signals = pl.DataFrame(
        {
            "text: lift": lift(*pooled),
            "text: lift of opposites": lift(*observed_and_expected(Matrix(own @ lexicon.antonyms))),
            "text: lift among rivals": lift(cells(own, noun, adjective), among_rivals),
            "text: generic": np.log1p(cells(lexicon.matrix(said, pl.col("generic")), noun, adjective)).clip(0, 1),
            "text: lift by MAD": lift(heard[:, 0], heard[:, 1], FAINT_TEXT),
        }
    )
    return with_critic(signals, pairs["typical"])


def with_critic(signals: pl.DataFrame, typical: ArrayLike) -> pl.DataFrame:
    """Return the signals with the log-odds of these chances as the critic's."""
    return signals.with_columns(pl.Series("critic: typical", logit(typical)))


def related_pairs(noun: Indices, adjective: Indices, noun_graph: Matrix) -> Matrix:
    """Return pairs x pairs: the assertion graph in which distinct pairs are joined if only their nouns differ."""
    shape = noun_graph.shape[0], adjective.max(initial=0) + 1
    numbers = Matrix((np.arange(1, len(noun) + 1, dtype=np.float32), (noun, adjective)), shape)
    blocks = [Matrix((0, len(noun)), dtype=np.float32)]
    for start in range(0, len(noun), BLOCK):
        near = noun_graph[noun[start : start + BLOCK]].tocoo()
        other = cells(numbers, near.col, adjective[start + near.row]).astype(np.int32) - 1
        found = other >= 0
        blocks.append(Matrix((near.data[found], (near.row[found], other[found])), (near.shape[0], len(noun))))
    return Matrix(sparse.vstack(blocks, format="csr"))


def _from_neighbours(graph: Matrix, seeds: Floats) -> Floats:
    """Return the mean of MAD's scores over each node's neighbours, which leaves its own text to the other signals."""
    scores = mad(graph, seeds, TEXT_SPREADING).scores
    return np.asarray(graph @ scores / (graph.sum(axis=1)[:, None] + 1))
