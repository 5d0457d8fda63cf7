"""Fitting the weights of the signals and of the sense model, cross-validated by noun."""

import zlib
from collections.abc import Iterator

import numpy as np
import polars as pl
from scipy.optimize import minimize
from sklearn.linear_model import LogisticRegression

from cypher.errors import InputError
from kg.evaluation.labels import Labels
from kg.properties import assertions
from kg.properties.antonyms import opposites
from kg.properties.senses import Readings, emphasis, noun_classes
from kg.properties.stages import Stages
from kg.query.disambiguation import chosen, split
from loaders.support.matrices import Floats, positions

FOLDS = 5
LEAST_ROWS = 100
ROUNDS = 3
_NAMES = ["relation", "noun", "adjective", "row", "label", "source", "fold", "floor"]


def fold_of(nouns: pl.Series) -> pl.Series:
    return pl.Series(
        "fold", [zlib.crc32(noun.lower().split("#")[0].replace("_", " ").encode()) % FOLDS for noun in nouns]
    )


def labelled_signals(stages: Stages, labels: Labels) -> pl.DataFrame:
    """The signals of each reading of the labels that a build would score, and of its opposites, without a `label`."""
    nouns, adjectives, found = stages.graphs.nouns.senses, stages.graphs.adjectives.senses, []
    signals = stages.signals()
    for index, relation in enumerate(stages.relations):
        noun, adjective = assertions.candidates(signals, index, stages.in_domain)
        pairs = pl.DataFrame(
            {"n": noun, "a": adjective, "noun": nouns.gather(noun), "adjective": adjectives.gather(adjective)}
        ).with_columns(relation=pl.lit(relation), floor=assertions.floors(signals, noun, adjective))
        own = labels.matching(pairs).with_columns(own=True)
        rivals = own.join(opposites(), "adjective").select("noun", "row", adjective="opposite", own=False).unique()
        pairs = pl.concat([own, pairs.join(rivals.sort(pl.all()), ["noun", "adjective"], maintain_order="left_right")])
        if len(pairs):
            table = signals.table(index, pairs["n"].to_numpy(), pairs["a"].to_numpy())
            found.append(pairs.drop("n", "a").hstack(table))
    if sum(part["own"].sum() for part in found) < LEAST_ROWS:
        raise InputError(f"Fitting needs at least {LEAST_ROWS} labelled pairs that the knowledge base scores.")
    rows = labels.rows.select("row", "label", "source", fold_of(labels.rows["noun"]))
    table = pl.concat(found).join(rows, "row", maintain_order="left")
    return table.with_columns(pl.when("own").then("label")).drop("own")


def fit_signals(table: pl.DataFrame) -> dict[str, float]:
    """Logistic regression in which each source weighs the same, and a row's best reading stands for it."""
    table = table.drop_nulls("label")
    if table["label"].n_unique() < 2:
        raise InputError("Fitting needs both true and false labels.")
    signals = table.drop(_NAMES)
    values = signals.to_numpy().astype(float)
    centre, spread = values.mean(axis=0), values.std(axis=0) + 1e-9
    importance = (
        table.select(pl.col("row").n_unique() / pl.col("source").n_unique() / pl.col("row").n_unique().over("source"))
        .to_series()
        .to_numpy()
    )
    scores = values.sum(axis=1)
    for _ in range(ROUNDS):
        best = (
            table.select(pl.int_range(pl.len()), "row")
            .sort(pl.lit(pl.Series(-scores)))
            .unique("row", keep="first")
            .to_series()
            .sort()
            .to_numpy()
        )
        model = LogisticRegression(C=0.007, max_iter=1000).fit(
            (values[best] - centre) / spread, table["label"][best], importance[best]
        )
        slopes = model.coef_[0] / spread
        scores = values @ slopes
    weights = {
        "bias": model.intercept_[0] - slopes @ centre,
        **dict(zip(signals.columns, slopes, strict=True)),
    }
    return {name: round(float(weight), 3) for name, weight in weights.items()}


def held_out_scores(table: pl.DataFrame) -> pl.DataFrame:
    """`relation`, `noun`, `adjective` and `score` of each reading, by weights that were fitted without its noun."""
    parts = []
    for (fold,), part in table.group_by("fold", maintain_order=True):
        weights = fit_signals(table.filter(pl.col("fold") != fold))
        parts.append(part.select(*assertions.KEY, score=assertions.score(part.drop(_NAMES), weights)))
    scores = pl.concat(parts).unique(assertions.KEY, keep="first", maintain_order=True)
    return scores.with_columns(pl.col("score").cast(pl.Float64).round(3))


def fit_senses(stages: Stages, phrases: pl.DataFrame) -> tuple[dict[str, float], pl.DataFrame]:
    """Weights for the sense model from `phrase` and `senses`, and the held-out answers with `label` and `first`."""
    model = stages.evidence.model
    nouns, adjectives = split(phrases["phrase"])
    phrases = phrases.with_columns(
        n=positions(nouns, model.nouns.words), a=positions(adjectives, model.adjectives.words), noun=nouns
    )
    phrases = phrases.drop_nulls("senses").filter(pl.col("n") >= 0, pl.col("a") >= 0)
    if len(phrases) < LEAST_ROWS:
        raise InputError(f"Fitting needs at least {LEAST_ROWS} phrases with senses whose words WordNet has.")
    r = model.readings(phrases["n"].to_numpy(), phrases["a"].to_numpy())
    features, columns, factors = zip(*_sense_features(stages, r), strict=True)
    values = np.column_stack(columns).astype(float)
    emphasised = values * np.column_stack(factors)
    rows = phrases.select("phrase", "senses", fold_of(phrases["noun"]))[r.pair]
    rows = rows.with_columns(
        adjective=model.adjectives.senses.gather(r.adjective), noun=model.nouns.senses.gather(r.noun)
    )
    reading = pl.concat_str("adjective", "noun", separator=":")
    right = rows.select(pl.col("senses").str.contains(reading, literal=True)).to_series().to_numpy()
    fold, fit = rows["fold"].to_numpy(), np.zeros(len(rows), np.float32)
    for held in range(FOLDS):
        fit[fold == held] = emphasised[fold == held] @ _likeliest(r, values, right & (fold != held))
    weights = dict(zip(features, _likeliest(r, values, right).round(3).tolist(), strict=True))
    first = (model.nouns.links["number"].gather(r.noun_link) == 1) & (
        model.adjectives.links["number"].gather(r.adjective_link) == 1
    )
    rows = rows.with_columns(pair=r.pair, label=right, share=r.shares(fit), first=first & pl.Series(right))
    ranges = stages.ranges.filter("accepted").select("relation", adjective="synset")
    return weights, chosen(rows.with_columns(pl.col("first").any().over("pair")).join(ranges, "adjective"))


def _sense_features(stages: Stages, r: Readings) -> Iterator[tuple[str, Floats, Floats]]:
    """Each feature's name, its values, and the factors that they get in use but not in fitting."""
    for name, values in stages.evidence.model.lexical_features(r):
        yield name, values, np.ones_like(values)
    links, row = np.unique(r.adjective_link, return_inverse=True)
    for name, grain, lift in stages.evidence.model.preference_features(
        stages.graphs.candidates, stages.in_range, links
    ):
        classes = next(classes for classes in noun_classes() if classes.min() == grain.start)
        yield name, lift[row, classes[r.noun] - grain.start], emphasis(name)[classes[r.noun]]


def _likeliest(r: Readings, values: Floats, right: np.typing.NDArray[np.bool_]) -> Floats:
    """The weights that make the right readings likeliest, among the pairs that have one."""
    taught = np.bincount(r.pair, right) > 0

    def loss(weights: Floats) -> tuple[float, Floats]:
        shares = r.shares(values @ weights)
        hit = np.bincount(r.pair, shares * right) + 1e-12
        gradient = values.T @ ((shares - shares * right / hit[r.pair]) * taught[r.pair])
        return weights @ weights / 2 - np.log(hit[taught]).sum(), gradient + weights

    return np.asarray(minimize(loss, np.zeros(values.shape[1]), jac=True, method="L-BFGS-B").x)
