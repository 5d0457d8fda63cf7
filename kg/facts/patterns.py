"""Pattern assessment (2011 paper, equations 1 to 3)."""

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from kg.facts.relations import fits
from loaders.corpus.lookup import Keys
from loaders.facts.contexts import AFTER, BEFORE, field, mixed, stem_of

FOLDS = 10
LEAST_SEEDS = 3  # that a pattern must match
PATTERN = ["words", "shape"]

Floats = NDArray[np.float64]


def fold_of(x: Keys, y: Keys) -> NDArray[np.intp]:
    """A pair's fold is the same in every relation and in both directions, so no other seed gives it away."""
    return (mixed(mixed(np.minimum(x, y), np.maximum(x, y)), x ^ y) % np.uint64(1_000_003) % FOLDS).astype(np.intp)


def seed_keys(seeds: pl.DataFrame) -> Keys:
    """What induction looks for: each seed, in both orders."""
    x, y = seeds["x"].to_numpy(), seeds["y"].to_numpy()
    return np.unique(np.r_[mixed(x, y), mixed(y, x)])


def slope(seeds: Floats) -> Floats:
    """Equation 1: the slope at each pattern of the power law s(x) = a x^k, fitted to their ranks x."""
    if len(np.unique(seeds)) < 2:
        return np.zeros(len(seeds))
    k, log_a = np.polyfit(np.log(np.arange(1, len(seeds) + 1)), np.log(np.sort(seeds)[::-1]), 1)
    log_size = log_a + np.log(-k) + (k - 1) / k * (np.log(seeds) - log_a)
    slopes: Floats = -np.exp(np.minimum(log_size, 700))
    return slopes


def phi(share: Floats, all_shares: Floats, relations: int) -> Floats:
    """Equation 2: the share of this relation's seeds that is matched, less each other one's, summed."""
    return relations * share - all_shares


def theta(phis: Floats, slopes: Floats) -> Floats:
    """Equation 3."""
    scores: Floats = expit(phis) * np.abs(slopes) / (1 + np.abs(slopes))
    return scores


def assess_patterns(matches: pl.DataFrame, seeds: pl.DataFrame, most: int) -> pl.DataFrame:
    """Each relation's best patterns, once without each fold of seeds and once (`without` = FOLDS) with all.

    `matches` are induction's counts for `seed_keys(seeds)`. A pattern is `swapped` if the tail comes first.
    """
    keys, x, y = seed_keys(seeds), seeds["x"].to_numpy(), seeds["y"].to_numpy()
    matches = matches.filter(pl.len().over(PATTERN) >= LEAST_SEEDS).sort(PATTERN)
    index = matches.select(pl.struct(PATTERN).rle_id()).to_series().to_numpy()
    patterns = matches.select(PATTERN).unique(maintain_order=True)
    by_key = sparse.csc_array(
        (np.ones(len(index), np.float32), (index, matches["seed"].to_numpy())), (len(patterns), len(keys))
    )
    matched = sparse.vstack([by_key[:, keys.searchsorted(mixed(*order))] for order in ((x, y), (y, x))], "csc")
    patterns = pl.concat(patterns.with_columns(swapped=swapped) for swapped in (False, True))
    names, relation = np.unique(seeds["relation"].to_numpy(), return_inverse=True)
    shape, swapped = patterns["shape"].to_numpy(), patterns["swapped"].to_numpy()
    allowed = [fits(name, shape, swapped) for name in names]
    is_stem = field(shape, BEFORE) + field(shape, AFTER) == 0
    occurs, fold, kept = np.diff(matched.indptr) > 0, fold_of(x, y), []
    for without in range(FOLDS + 1):
        used = np.flatnonzero(occurs & (fold != without))
        members = sparse.csc_array((np.ones(len(used)), (used, relation[used])), (len(seeds), len(names)))
        counts, sizes = (matched @ members).tocsc(), members.sum(axis=0)
        # A relation with a handful of seeds would veto a pattern with a single match.
        all_shares = counts @ (1 / np.maximum(sizes, 100))
        totals = counts.sum(axis=1)
        for i, name in enumerate(names):
            column = counts[:, [i]].tocoo()
            enough = (column.data >= LEAST_SEEDS) & allowed[i][column.row]
            at, found = column.row[enough], column.data[enough]
            share = found / max(sizes[i], 1)
            others = all_shares[at] - found / max(sizes[i], 100)
            phis = phi(share, share + others, int(np.count_nonzero(sizes)))
            lift = share * (sizes.sum() - sizes[i] + 1) / (totals[at] - found + 1)
            scored = patterns[at].with_columns(
                relation=pl.lit(name),
                without=without,
                seeds=found.astype(np.int64),
                phi=phis,
                theta=theta(phis, slope(found)),
                telling=np.log(lift) * np.sqrt(found) * is_stem[at],
            )
            kept.append(_best(scored.filter(pl.col("phi") >= 0), most))
    return pl.concat(kept)


def _best(scored: pl.DataFrame, most: int) -> pl.DataFrame:
    """Theta favours the variants of a few generic patterns, so the most telling other stems stay too."""
    ranked = scored.sort("theta", "seeds", descending=True, maintain_order=True)
    rest = ranked.slice(most).filter(pl.col("telling") > 0).sort(-pl.col("telling"), maintain_order=True)
    return pl.concat([ranked.head(most), rest.head(most)]).drop("telling")


def searched(kept: pl.DataFrame) -> pl.DataFrame:
    """What extraction looks for: the kept patterns and their stems, with `key` and their `stem`'s row."""
    words, shape = stem_of(kept["words"].to_numpy(), kept["shape"].to_numpy())
    found = pl.concat([kept.select(PATTERN), pl.DataFrame({"words": words, "shape": shape})]).unique()
    found = found.with_columns(key=mixed(found["words"].to_numpy(), found["shape"].to_numpy())).sort("key")
    stems = mixed(*stem_of(found["words"].to_numpy(), found["shape"].to_numpy()))
    return found.with_columns(stem=found["key"].to_numpy().searchsorted(stems))
