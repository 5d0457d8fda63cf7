"""From looking like a seed to being right.

The trees learn which pairs people gave as seeds, and rank those above the many rarer facts that are just as
true. A logistic regression corrects that. Its weights, in weights.tsv, are fitted to the model-labelled
samples of real output in labels.tsv: some are shared by all relations, and each relation adds its own.
"""

from pathlib import Path

import numpy as np
import polars as pl
import polars.selectors as cs
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from kg.facts.parameters import DENSE_PATTERN, FEW_SEEDS
from kg.facts.patterns import Doubles
from kg.facts.relations import LABELLED_AS

WEIGHTS, LABELS = (Path(__file__).with_name(name) for name in ("weights.tsv", "labels.tsv"))
SHARED = "shared"


def signals(features: pl.DataFrame) -> pl.DataFrame:
    """The regression's inputs: not what grows with the seeds, or means another thing in each harvest."""
    unused = cs.matches("^(candidate|support|best|seed_rate|analogy|(stem|same|near)_.*)$")
    features = features.with_columns(((pl.col("^support_of_.*$") + 1e-9) / (pl.col("support") + 1e-9)).log())
    return features.select(cs.numeric() - unused).with_columns(
        (pl.col("^chance_of_.*$") - 1 / (1 + (-pl.col("trees")).exp())).clip(0).log1p(),
        cs.matches("^(swapping|inheriting)_").log1p(),
        cs.matches("(hypernym|part|material|gloss)$").clip(0, 1).pow(0.3),  # even a rare sense's link counts
        one=1.0,
    )


def probability(relation: str, features: pl.DataFrame, seeds: int) -> Doubles:
    """How likely each candidate is to be right, for a relation with this many seeds in the corpus.

    A few seeds teach the trees little, and nothing where nearly all that a pattern matches is true. So a
    pattern in which seeds are dense then speaks for itself.
    """
    relation = LABELLED_AS.get(relation, relation)
    weights = pl.read_csv(WEIGHTS, separator="\t", glob=False)
    total = weights.select(pl.sum_horizontal(name for name in weights.columns[1:] if name in (SHARED, relation)))
    scores: Doubles = expit(
        signals(features).select(weights["signal"].to_list()).to_numpy() @ total.to_series().to_numpy()
    )
    if seeds >= FEW_SEEDS:
        return scores
    best: Doubles = features["best"].to_numpy()
    dense = best / (best + DENSE_PATTERN) * np.sqrt(best / best.max(initial=1e-9))
    return scores.clip(dense)


def fit(labelled: pl.DataFrame, strength: float = 0.03, own: float = 0.8) -> pl.DataFrame:
    """The weights for rows of features that also have a `relation` and say whether they are `right`."""
    inputs = signals(labelled.drop("right"))
    x, relations = inputs.to_numpy(), labelled["relation"].unique().sort().to_list()
    is_one = np.array(inputs.columns) == "one"
    mean, scale = x.mean(axis=0) * ~is_one, np.where(is_one, 0.2, x.std(axis=0).clip(0.25))
    scale[inputs.columns.index("trees")] /= 3
    x = (x - mean) / scale
    blocks = [
        x,
        *(sparse.csr_array(x * own * (labelled["relation"] == name).to_numpy()[:, None]) for name in relations),
    ]
    model = LogisticRegression(C=strength, fit_intercept=False, max_iter=1000)
    found = model.fit(sparse.hstack(blocks), labelled["right"]).coef_.reshape(len(blocks), -1) / scale
    found[1:] *= own
    found[:, is_one] -= (found @ mean)[:, None]
    return pl.DataFrame({"signal": inputs.columns} | dict(zip([SHARED, *relations], found.round(3), strict=True)))
