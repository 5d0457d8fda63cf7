from dataclasses import replace

import numpy as np
import polars as pl
import pytest
from distributed import LocalCluster
from hypothesis import given, settings
from hypothesis import strategies as st
from polars.testing import assert_frame_equal

from cypher.errors import InputError
from kg.facts.algorithm import harvest_facts, induce_patterns
from kg.facts.classifier import cross_validate, prepare_training
from kg.facts.clusters import cluster
from kg.facts.critic.judge import without_labels
from kg.facts.extraction import extract
from kg.facts.parameters import OWN_THRESHOLD
from kg.facts.pattern_vectors import weigh_patterns
from kg.facts.patterns import fold_of, phi, slope, theta
from kg.facts.report import draw, figures
from kg.facts.training import best_candidates, dissimilar, training_set
from loaders.corpus.sources import find_sources
from loaders.facts.seeds import lemmatized, read_seeds


@settings(derandomize=True, deadline=None, max_examples=30)
@given(st.floats(10, 1e4), st.floats(-2, -0.2))
def test_the_slope_is_the_derivative_of_the_power_law(a, k):
    x = np.random.default_rng(0).permutation(np.arange(1.0, 50))
    assert slope(a * x**k) == pytest.approx(a * k * x ** (k - 1), rel=1e-6)


def test_phi_and_theta_follow_the_equations():
    shares = np.array([0.5, 0.1, 0.2])
    assert phi(shares, shares.sum(), 3) == pytest.approx([0.4 + 0.3, -0.4 - 0.1, -0.3 + 0.1])
    assert theta(np.log([3.0]), np.array([-4.0])) == pytest.approx([3 / 4 * 4 / 5])


def test_relations_that_share_seeds_are_no_negatives_for_each_other():
    rows = [
        (name, str(i), "x", 1.0)
        for name, first in [("A", 0), ("B", 198), ("C", -199)]
        for i in range(first, first + 200)
    ]
    seeds = pl.DataFrame(rows, ["relation", "head", "tail", "weight"], orient="row")
    assert dissimilar(seeds, "A") == ["C"]


def test_precision_is_that_of_a_balanced_set():
    tested = pl.DataFrame({"kind": ["seed", "negative", "seed", *["negative"] * 3], "score": [3, 2, -1, -2, -3, -4]})
    found = figures(tested)
    assert (found["precision"], found["recall"], found["precision_at_60"]) == pytest.approx((2 / 3, 0.5, 0.8))
    assert list(figures(tested.filter(kind="seed"))) == ["note"]


def test_patterns_that_match_the_same_facts_share_a_cluster():
    clusters, modularity = cluster(np.array([0, 0, 1, 1, 2, 2, 3, 3]), np.array([0, 1, 0, 1, 2, 3, 2, 3]))
    assert clusters == {0: 1, 1: 1, 2: 2, 3: 2}
    assert modularity == pytest.approx(0.5)


def extracted(sources, seeds, folder, scheduler=None):
    return extract(sources, induce_patterns(sources, seeds, 400, folder, scheduler), seeds, folder, scheduler)


@pytest.fixture(scope="module")
def seeds(world):
    return lemmatized(read_seeds(world.seeds))


@pytest.fixture(scope="module")
def corpus(world, seeds, tmp_path_factory):
    return extracted(world.sources, seeds, tmp_path_factory.mktemp("kept"))


def test_a_test_fold_has_no_say_in_its_patterns_or_scores(world, seeds, corpus, tmp_path):
    tested = fold_of(*(seeds[end].fill_null(0).to_numpy() for end in "xy")) == 3
    assert tested.any()
    blind = extracted(world.sources, seeds.filter(~tested), tmp_path)
    assert_frame_equal(*(each.chosen.filter(held_out=3).drop("index") for each in (corpus, blind)))

    # The same examples, but the features see other seeds in that fold.
    examples = training_set(corpus, "Covets", best_candidates(corpus, "Covets", weigh_patterns(corpus, "Covets")))
    altered = corpus.seeds.with_columns(trust=pl.when(fold=3).then(9.0).otherwise("trust"))
    first, second = (
        cross_validate(each, prepare_training(each, "Covets", examples))
        for each in (corpus, replace(corpus, seeds=altered))
    )
    in_fold = corpus.evidence.folds(first["candidate"].to_numpy()) == 3
    assert first.filter(in_fold)["score"].to_list() == pytest.approx(second.filter(in_fold)["score"].to_list())
    assert not first.filter(~in_fold).equals(second.filter(~in_fold))


def test_a_cluster_needs_nothing_but_the_job(world, seeds, corpus, tmp_path):
    with LocalCluster(
        n_workers=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        env={"KG_CACHE": str(tmp_path / "none")},
    ) as workers:
        remote = extracted(world.sources, seeds, tmp_path, workers.scheduler_address)
    assert (remote.evidence.matrix != corpus.evidence.matrix).nnz == 0
    assert not (tmp_path / "none").exists()


def test_a_corpus_without_the_seeds_is_refused(seeds, tmp_path):
    (path := tmp_path / "other.txt").write_text("Rivers flow into the sea.")
    with pytest.raises(InputError, match="too few of the seeds"):
        harvest_facts(find_sources([path]), seeds, 400, tmp_path)


def test_one_relation_whose_pattern_is_never_wrong(world, tmp_path):
    pairs = world.facts["Covets"]
    (text := tmp_path / "text.txt").write_text("\n".join(f"The {x} waited for the {y}." for x, y in pairs))

    def learned_from(seeded):
        (table := tmp_path / "seeds.tsv").write_text("\n".join(f"Awaits\t{x}\t{y}" for x, y in seeded))
        seeds = lemmatized(read_seeds(table))
        return harvest_facts(find_sources([text]), seeds, 400, tmp_path)

    learned = learned_from(pairs[:30])
    new = learned.facts.filter(~pl.concat_str("head", "tail").is_in(list(map("".join, pairs[:30]))))
    scored = without_labels(new.with_columns(origin=pl.lit("text"), score=0.0, weight=None, share=1.0, sense=0))
    assert set(scored.filter(pl.col("score") >= OWN_THRESHOLD).select("head", "tail").rows()) == set(pairs[30:])
    assert learned.report["note"].item().startswith("not cross-validated")
    draw(learned.report, tmp_path / "curves.svg")
    with pytest.raises(InputError, match="nothing but seeds"):
        learned_from(pairs)
