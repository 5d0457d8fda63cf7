"""The default build, on the starter corpus with the encoder, against labelled rows that nothing is fitted on.

They are a blind sample of what a build of a large corpus `accepted` and `rejected`.
The floors stand a few points below the figures that this build gives, so a change that hurts accuracy fails here.
"""

from pathlib import Path

import polars as pl
import pytest

import kg
from kg.evaluation.evaluate import evaluate
from kg.evaluation.labels import Labels
from kg.home import Home
from kg.labels import shipped
from loaders.support.cache import cache_dir

HELD_OUT = Path(__file__).parents[2] / "benchmarks/labels/held-out.tsv"


@pytest.fixture(scope="module")
def starter(kg_cli, tmp_path_factory):
    home = Home.locate(tmp_path_factory.mktemp("starter") / "kb")
    try:
        kg_cli("build", "--kb", home.path, env={"KG_CACHE": str(cache_dir())})
        with kg.open(home.path) as kb:
            yield kb
    finally:
        home.server.stop()


def test_no_held_out_row_is_a_shipped_label():
    rows = pl.read_csv(HELD_OUT, separator="\t", quote_char=None)
    ends = {"left_on": ["noun_synsets", "adjective_synsets"], "right_on": ["noun_synset", "adjective_synset"]}
    assert len(rows) > 1000
    assert rows.join(shipped("assertions"), **ends).is_empty()


def test_accepted_assertions_are_typical(starter):
    figures = {row["source"]: row for row in evaluate(starter.graph, Labels.read([HELD_OUT]), baselines=False)}
    assert figures["accepted"]["precision"] >= 0.91
    assert figures["accepted"]["recall"] >= 0.88
    assert figures["rejected"]["ap"] >= 0.62
    assert figures["rejected"]["recall"] <= 0.1, "it accepts rows that are only likelier than not"
    assert sum(row.accepted for row in starter.stats() if row.part == "properties") >= 180_000


def test_every_kind_of_noun_has_its_plain_properties(starter):
    for noun, adjective in [
        ("lemon", "sour"),
        ("snow", "white"),
        ("baby", "young"),
        ("doctor", "skilled"),
        ("war", "violent"),
    ]:
        assert adjective in {each.adjective for each in starter.show(noun).assertions}, noun
