"""Computing assertions (WebChild, section 5): which pairs of senses are weighed, and their scores."""

import numpy as np
import polars as pl
from scipy.special import expit

from kg.properties.senses import Floats, Indices, Weights
from kg.properties.signals import Signals
from kg.safety import people
from loaders.matrices import Matrix, cells

ATTESTED = 0.2  # the share of a mention that must go to a pair of senses
LEAST_INFERRED = 0.1  # an inferred assertion below this score is not kept
NEIGHBOURS = 3
KEY = ["relation", "noun", "adjective"]


def score(signals: pl.DataFrame, weights: Weights) -> Floats:
    """Logistic regression."""
    logit = signals.select(pl.sum_horizontal(pl.col(name) * weights.get(name, 0) for name in signals.columns))
    return np.asarray(expit(logit.to_series().to_numpy() + weights["bias"]))


def candidates(signals: Signals, relation: int, in_domain: Matrix) -> tuple[Indices, Indices]:
    """The attested pairs of senses in a relation's range, and things in its domain with its common values.

    A thing that the corpus seldom describes is paired only with the values that its neighbours have unusually often.
    """
    members, nouns, graph = signals.members(relation), signals.evidence.graphs.nouns, signals.nouns
    noun, column = (signals.evidence.attested[:, members] >= ATTESTED).tocoo().coords
    person = nouns.senses.is_in(people(nouns.net).implode()).to_numpy()
    things = np.flatnonzero(signals.physical & ~person & (in_domain[:, relation].toarray() > 0))
    common = np.intersect1d(signals.common, members)
    shares = signals.evidence.mentions[:, common].toarray() / (graph.total[:, None] + 1)
    unusual = graph.witnesses[things] @ shares > 1.5 * (graph.confidence @ shares) / graph.confidence.sum()
    thing, value = np.nonzero(unusual | graph.well_described[things, None])
    width = len(signals.adjective_vectors)
    pairs = np.concatenate(
        [noun.astype(np.int64) * width + members[column], things[thing] * width + common[value]]
    )
    noun, adjective = np.divmod(pl.Series(pairs).unique().sort().to_numpy(), width)
    return noun, adjective


def signal_scores(signals: Signals, in_domain: Matrix, weights: Weights) -> pl.DataFrame:
    """`relation`, `noun`, `adjective` (indices), `score`, `salience` and the `neighbours` that counted most."""
    scored = []
    for relation in range(in_domain.shape[1]):
        noun, adjective = candidates(signals, relation, in_domain)
        if not len(noun):
            continue
        table = signals.table(relation, noun, adjective)
        confidence = score(table, weights)
        # Characteristic: said of this sense, and of those like it, more often than of things at large.
        surprise = table["lift"] + 0.5 * table["witnesses"] + 1.5 * table["gloss"]
        rows = pl.DataFrame({"relation": relation, "noun": noun, "adjective": adjective, "score": confidence})
        rows = rows.with_columns(
            pl.col("relation").cast(pl.Int64), salience=confidence * expit(surprise.to_numpy() - 2)
        )
        scored.append(
            rows.filter(
                (confidence >= LEAST_INFERRED)
                | (cells(signals.evidence.attested, noun, adjective) >= ATTESTED)
            )
        )
    rows = pl.concat(scored)
    return rows.join(
        _neighbours(signals, rows.filter(pl.col("score") >= 0.5)), KEY, "left", maintain_order="left"
    )


def _neighbours(signals: Signals, rows: pl.DataFrame) -> pl.DataFrame:
    witnesses, said = signals.nouns.witnesses, signals.evidence.mentions
    names, found = signals.evidence.graphs.nouns.synsets["name"], []
    senses, weights = (array.reshape(witnesses.shape[0], -1) for array in (witnesses.indices, witnesses.data))
    for batch in [rows.clear(), *rows.iter_slices(50_000)]:
        near = senses[batch["noun"]]
        counts = cells(said, near.ravel(), batch["adjective"].to_numpy().repeat(near.shape[1])).reshape(
            near.shape
        )
        support = weights[batch["noun"]] * counts * (counts > 0.5) / (signals.nouns.total[near] + 1)
        top = np.argsort(-support, axis=1, kind="stable")[:, :NEIGHBOURS]
        row, place = np.nonzero(np.take_along_axis(support, top, axis=1))
        found.append(batch.select(KEY)[row].with_columns(neighbours=names.gather(near[row, top[row, place]])))
    return pl.concat(found).group_by(KEY, maintain_order=True).agg("neighbours")
