"""Inducing patterns from seeds, and keeping the best (2011 paper, "Judicious Pattern Assessment")."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import expit

from kg.facts.parameters import FOLDS, LEAST_RIVAL_SEEDS, LEAST_SEEDS_A_PATTERN, SMALL_FILE, SMALL_FILES_TOGETHER
from kg.facts.relations import fits
from loaders.corpus.jobs import total
from loaders.corpus.lookup import Keys, Positions
from loaders.corpus.scan import scan_apart
from loaders.corpus.sources import Source
from loaders.corpus.vocabulary import vocabulary
from loaders.facts.layout import Patterns, hashed, pair_hash
from loaders.facts.matches import Induce

PATTERN = ["words", "shape"]  # The columns that hold `Patterns` in a table.
_PRIME = 1_000_003  # The remainder by it depends on all the bits of a hash.
_LARGEST_LOG = 700  # Of a number that a double can hold.

Doubles = NDArray[np.float64]


def fold_of(x: Keys, y: Keys) -> Positions:
    """Return each pair's fold. It is the same in every relation and both directions, so no seed gives it away."""
    return (pair_hash(x, y) % np.uint64(_PRIME) % FOLDS).astype(np.intp)


def match_seeds(
    sources: Sequence[Source], seeds: pl.DataFrame, checkpoints: Path, scheduler: str | None
) -> pl.DataFrame:
    """Return a row for each pattern and each `seed` that it matches in the corpus (Algorithm 1, lines 16 to 18).

    Small files get no say, so that adding one leaves the patterns, and the other files' extraction, as they were.
    """
    job = Induce(_seed_keys(seeds))
    files = scan_apart(sources, job, checkpoints, scheduler)
    sizes = [file.select(pl.len()).collect().item() for file in files]
    least = max(sizes) * SMALL_FILE
    if 0 < sum(size for size in sizes if size < least) < sum(sizes) * SMALL_FILES_TOGETHER:
        files = [file for file, size in zip(files, sizes, strict=True) if size >= least]
    return total((file.drop("files").collect() for file in files), job, vocabulary())


def slope(seeds: Doubles) -> Doubles:
    """Return the slope at each pattern of the power law s(x) = a x^k, fitted to their ranks x (equation 1)."""
    if len(np.unique(seeds)) < 2:
        return np.zeros(len(seeds))
    k, log_a = np.polyfit(np.log(np.arange(1, len(seeds) + 1)), np.log(np.sort(seeds)[::-1]), 1)
    log_size = log_a + np.log(-k) + (k - 1) / k * (np.log(seeds) - log_a)
    slopes: Doubles = -np.exp(np.minimum(log_size, _LARGEST_LOG))
    return slopes


def phi(share: Doubles, all_shares: Doubles, relations: int) -> Doubles:
    """Return the share of a relation's seeds that is matched, less each other relation's, summed (equation 2)."""
    return relations * share - all_shares


def theta(phis: Doubles, slopes: Doubles) -> Doubles:
    """Return each pattern's score, from 0 to 1 (equation 3)."""
    scores: Doubles = expit(phis) * np.abs(slopes) / (1 + np.abs(slopes))
    return scores


def best_patterns(matches: pl.DataFrame, seeds: pl.DataFrame, most: int) -> pl.DataFrame:
    """Return each `relation`'s best patterns, with their `seeds`, `phi` and `theta` (Algorithm 1, line 19).

    They are chosen once with each fold of the seeds `held_out`, and once with all the seeds. `matches` come from
    `match_seeds`. A pattern is `swapped` if the tail comes first.
    """
    patterns, matched = _patterns_by_seeds(matches, seeds)
    packed, swapped = Patterns.read(patterns), patterns["swapped"].to_numpy()
    is_stem = packed.before + packed.after == 0
    names, relation = np.unique(seeds["relation"].to_numpy(), return_inverse=True)
    allowed = [fits(name, packed, swapped) for name in names]
    occurs = np.diff(matched.indptr) > 0
    fold = fold_of(seeds["x"].to_numpy(), seeds["y"].to_numpy())
    best = []
    for held_out in range(FOLDS + 1):
        used = np.flatnonzero(occurs & (fold != held_out))
        by_relation = sparse.csc_array((np.ones(len(used)), (used, relation[used])), (len(seeds), len(names)))
        counts = (matched @ by_relation).tocsc()
        sizes = by_relation.sum(axis=0)
        all_shares = counts @ (1 / np.maximum(sizes, LEAST_RIVAL_SEEDS))
        all_counts = counts.sum(axis=1)
        for i, name in enumerate(names):
            column = counts[:, [i]].tocoo()
            enough = (column.data >= LEAST_SEEDS_A_PATTERN) & allowed[i][column.row]
            rows, count = column.row[enough], column.data[enough]
            share = count / max(sizes[i], 1)
            rival_shares = all_shares[rows] - count / max(sizes[i], LEAST_RIVAL_SEEDS)
            phis = phi(share, share + rival_shares, int(np.count_nonzero(sizes)))
            lift = share * (sizes.sum() - sizes[i] + 1) / (all_counts[rows] - count + 1)
            scored = patterns[rows].with_columns(
                relation=pl.lit(name),
                held_out=held_out,
                seeds=count.astype(np.int64),
                phi=phis,
                theta=theta(phis, slope(count)),
                specificity=np.log(lift) * np.sqrt(count) * is_stem[rows],
            )
            best.append(_pruned(scored.filter(pl.col("phi") >= 0), most))
    return pl.concat(best)


def _seed_keys(seeds: pl.DataFrame) -> Keys:
    """Return what induction looks for: each seed, in both orders."""
    x, y = seeds["x"].to_numpy(), seeds["y"].to_numpy()
    return np.unique(np.r_[hashed(x, y), hashed(y, x)])


def _patterns_by_seeds(matches: pl.DataFrame, seeds: pl.DataFrame) -> tuple[pl.DataFrame, sparse.csc_array]:
    """Return each pattern, once plain and once `swapped`, and which seeds it matches, as (patterns, seeds)."""
    keys, x, y = _seed_keys(seeds), seeds["x"].to_numpy(), seeds["y"].to_numpy()
    matches = matches.filter(pl.len().over(PATTERN) >= LEAST_SEEDS_A_PATTERN).sort(PATTERN)
    pattern = matches.select(pl.struct(PATTERN).rle_id()).to_series().to_numpy()
    patterns = matches.select(PATTERN).unique(maintain_order=True)
    cells = pattern, matches["seed"].to_numpy()
    by_key = sparse.csc_array((np.ones(len(pattern), np.float32), cells), (len(patterns), len(keys)))
    matched = sparse.vstack([by_key[:, keys.searchsorted(hashed(*order))] for order in ((x, y), (y, x))], "csc")
    return pl.concat(patterns.with_columns(swapped=swapped) for swapped in (False, True)), matched


def _pruned(scored: pl.DataFrame, most: int) -> pl.DataFrame:
    """Return the best by theta. It favours variants of a few generic patterns, so the most specific stems stay too."""
    ranked = scored.sort("theta", "seeds", descending=True, maintain_order=True)
    rest = ranked.slice(most).filter(pl.col("specificity") > 0).sort(-pl.col("specificity"), maintain_order=True)
    return pl.concat([ranked.head(most), rest.head(most)]).drop("specificity")


def with_stems(chosen: pl.DataFrame) -> pl.DataFrame:
    """Return what extraction looks for: each chosen pattern and stem once, with its `key` and its `stem`'s row."""
    searched = pl.concat([chosen.select(PATTERN), Patterns.read(chosen).stems().table()]).unique()
    searched = searched.with_columns(key=Patterns.read(searched).keys()).sort("key")
    return searched.with_columns(stem=searched["key"].to_numpy().searchsorted(Patterns.read(searched).stems().keys()))
