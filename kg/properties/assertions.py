"""Computing assertions (WebChild, section 5): which pairs of senses are weighed, and their scores."""

import numpy as np
import polars as pl
from scipy.special import expit

from kg.properties.senses import Weights, things
from kg.properties.signals import Signals
from loaders.support.matrices import Floats, Indices, Matrix, cells

ATTESTED = 0.2  # the share of a mention that must go to a pair of senses
NEIGHBOURS = 3
KEY = ["relation", "noun", "adjective"]


def score(signals: pl.DataFrame, weights: Weights) -> Floats:
    """Logistic regression."""
    logit = sum(column.to_numpy() * np.float32(weights[column.name]) for column in signals)  # in a fixed order
    return np.asarray(expit(logit + np.float32(weights["bias"])))


def candidates(signals: Signals, relation: int, in_domain: Matrix) -> tuple[Indices, Indices]:
    """The attested pairs in a relation's range, things in its domain with inferable values, and any with basic ones."""
    members = signals.members(relation)
    chosen = (signals.evidence.attested[:, members] >= ATTESTED).toarray()
    open_to = things() & (in_domain[:, relation].toarray() > 0)
    chosen[np.ix_(open_to, np.isin(members, signals.inferable))] = True
    chosen[np.ix_(things(), np.isin(members, signals.basic(relation)))] = True
    chosen |= (signals.inherited[:, members] >= ATTESTED).toarray() & open_to[:, None]
    noun, column = np.nonzero(chosen)
    return noun, members[column]


def floors(signals: Signals, noun: Indices, adjective: Indices) -> Floats:
    """The least score at which a pair is kept. Unlikely inferences are too many to store, but for familiar nouns."""
    unattested = cells(signals.evidence.attested, noun, adjective) < ATTESTED
    return np.asarray(unattested * np.where(signals.evidence.total[noun] >= 3, 0.13, 0.3), np.float32)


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
        surprise = table["counts: lift"] + 0.5 * table["neighbours: lift"] + 1.5 * table["glosses: anywhere"]
        rows = pl.DataFrame({"relation": relation, "noun": noun, "adjective": adjective, "score": confidence})
        rows = rows.with_columns(
            pl.col("relation").cast(pl.Int64), salience=confidence * expit(surprise.to_numpy() - 2)
        )
        scored.append(rows.filter(confidence >= floors(signals, noun, adjective)))
    rows = pl.concat(scored)
    return rows.join(_neighbours(signals, rows.filter(pl.col("score") >= 0.5)), KEY, "left", maintain_order="left")


def _neighbours(signals: Signals, rows: pl.DataFrame) -> pl.DataFrame:
    (senses, weights), said = signals.nouns.nearest, signals.evidence.mentions
    names, found = signals.evidence.graphs.nouns.synsets["name"], []
    for batch in [rows.clear(), *rows.iter_slices(50_000)]:
        near = senses[batch["noun"]]
        counts = cells(said, near.ravel(), batch["adjective"].to_numpy().repeat(near.shape[1])).reshape(near.shape)
        support = weights[batch["noun"]] * counts * (counts > 0.5) / (signals.evidence.total[near] + 1)
        top = np.argsort(-support, axis=1, kind="stable")[:, :NEIGHBOURS]
        row, place = np.nonzero(np.take_along_axis(support, top, axis=1))
        found.append(batch.select(KEY)[row].with_columns(neighbours=names.gather(near[row, top[row, place]])))
    return pl.concat(found).group_by(KEY, maintain_order=True).agg("neighbours")
