"""The parts of the critic that need no vectors. test_harvest.py runs the whole of it."""

from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from kg.facts.critic.inference import SeedRegression
from kg.facts.critic.refit import digests, fit
from kg.facts.critic.statements import from_glosses
from kg.facts.linking import tail_synsets
from kg.facts.seeds import gather_seeds
from kg.labels import shipped
from loaders.corpus.sources import find_sources
from loaders.support.matrices import unit
from loaders.wordnet.database import wordnet
from loaders.wordnet.inventory import inventory


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.integers(0, 1000))
def test_a_seeded_sense_is_predicted_as_if_it_had_no_seeds(seed):
    random = np.random.default_rng(seed)
    nouns = SimpleNamespace(vectors=unit(random.standard_normal((12, 4), np.float32)), things=np.ones(12, bool))
    seeds = sparse.csr_array((random.random((12, 3)) < 0.4).astype(np.float32))
    with_it, without_it = (SeedRegression.of(nouns, np.arange(first, 8)).predict(seeds) for first in (0, 1))
    assert with_it[0] == pytest.approx(without_it[0], abs=1e-4)


@pytest.mark.parametrize(
    ("sense", "relation", "tail", "cued"),
    [
        ("glassware#n#1", "MadeOf", "glass", True),  # an article of tableware made of glass
        ("vending_machine#n#1", "UsedFor", "sell good", True),  # a slot machine for selling goods
        ("panache#n#2", "AtLocation", "helmet", True),  # a feathered plume on a helmet
        ("chopping_block#n#1", "MadeOf", "wood", False),  # a steady wooden block
    ],
)
def test_a_gloss_proposes_what_follows_a_cue_and_usual_tails(sense, relation, tail, cued):
    things = inventory("n").senses.is_in(wordnet().ids([sense]).implode()).to_numpy()
    proposed = from_glosses(SimpleNamespace(things=things), relation, usual=pl.Series(["wood"]))
    assert (tail, cued) in proposed.select("tail", "cued").rows()


def test_a_tail_gets_a_sense_only_where_the_evidence_allows():
    rows = [
        ("IsA", "crane", "02012849-n", "bird"),
        ("UsedFor", "crane", "03126707-n", "lift"),
        ("AtLocation", "crane", None, "zoo"),
    ]
    facts = pl.DataFrame(rows, ["relation", "head", "head_synset", "tail"], orient="row")
    assert tail_synsets(facts).to_list() == ["01503061-n", None, "03745146-n"]


def test_shipped_seeds_join_those_of_their_relations_unless_denied(tmp_path):
    (path := tmp_path / "seeds.tsv").write_text("MadeOf\tteapot\tchina\nNotMadeOf\tknife\tsteel\n")
    seeds = gather_seeds(find_sources([path])[0])
    assert set(seeds.all["relation"]) == {"MadeOf"}
    assert seeds.all.filter(head="knife", tail="metal")["weight"].item() > 0
    assert seeds.all.filter(head="knife", tail="steel")["weight"].item() < 0
    assert seeds.labelled.filter(head="knife", tail="steel").is_empty()


def test_shipped_facts_name_senses_of_their_heads():
    senses = wordnet().senses.filter(pos="n").select(head="word", head_synset="synset")
    for name in ("fact_seeds", "facts"):
        assert shipped(name).drop_nulls("head_synset").join(senses, senses.columns, "anti").is_empty()
    assert digests(shipped("facts")).is_unique().all()


def test_a_fit_is_calibrated_on_heads_that_it_has_not_seen():
    random = np.random.default_rng(0)
    chance = random.random(1500)
    facts = pl.DataFrame({"head": np.arange(1500).astype(str), "right": random.random(1500) < chance})
    kinds = {name: pl.lit(1, pl.UInt8) for name in ("fact: origin", "fact: relation")}
    _, held_out = fit(facts, pl.DataFrame({"signal": chance, "noise": random.random(1500)}).with_columns(**kinds))
    assert np.abs(held_out - chance).mean() < 0.12
