"""What the corpus says, on the graph of `conftest.py` and on the miniature build."""

import csv
import os
import re
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest
from typer.testing import CliRunner

import kg
from cypher.errors import InputError, StoreError
from kg.cli import app
from kg.common.intervals import wilson
from kg.query.said.reasons import said_reasons


@pytest.fixture
def run(told, server):
    def invoke(*arguments):
        return CliRunner().invoke(app, [*arguments, "--kb", str(server.path)], catch_exceptions=False).stdout

    return invoke


def tsv(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE))


def counts(values):
    return [(each.adjective, each.count) for each in values]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.integers(0, 5000), st.integers(0, 5000))
def test_intervals_are_scipys(hits, misses):
    if trials := hits + misses:
        assert wilson(hits, trials) == pytest.approx(tuple(binomtest(hits, trials).proportion_ci(method="wilson")))


def test_a_word_has_its_own_rows_and_a_sense_those_of_all_its_words(told):
    lemon = told.said("Lemons")
    assert (lemon.noun, lemon.total, lemon.distinct) == ("lemon", 81, 6)
    assert counts(lemon.values) == [("small", 36), ("sour", 13), ("large", 12), ("zingy", 10), ("good", 0), ("tiny", 3)]
    assert [(each.noun, each.denied) for each in told.said("lemon#n#2").values] == [("lemon", 5), ("stinker", 0)]
    [meyer] = told.said("meyer lemons").values
    assert (meyer.noun, meyer.noun_synset, meyer.adjective_sense) == ("meyer lemon", None, "sour#a#1")
    assert counts(told.said("lemon", relations=["size"], min_score=0.96).values) == [("small", 36), ("large", 12)]
    assert list(told.said_many(["geese", "nothing"])) == ["geese"] and told.said("geese").values == ()
    told.cypher("CREATE (:Phrase {text: 'front desk'}), (:RejectedSaid {noun: 'front desk'})", write=True)
    assert told.said("front desks").noun == "front desk"
    with pytest.raises(InputError, match="Did you mean 'lemon'"):
        told.said("lemmon")


def test_opposites_stand_side_by_side_even_beyond_the_limit(told):
    [sizes] = told.said("lemon").contrasts
    assert (counts(sizes.first), counts(sizes.second)) == ([("small", 36), ("tiny", 3)], [("large", 12)])
    [sizes] = told.said("lemon", limit=1).contrasts
    assert (counts(sizes.first), counts(sizes.second)) == ([("small", 36)], [("large", 12)])
    assert told.said("lime").contrasts == ()


def test_a_share_is_of_all_that_a_group_says(told):
    grouped = told.said_by_group("lemon", adjectives=["small", "sour"])
    assert grouped.groups == {"north": 60, told.markup: 20}
    assert [(each.count, each.denied, each.share) for each in grouped.shares] == [
        (30, 0, 0.5),
        (5, 2, 0.25),
        (13, 0, 13 / 60),
        (0, 0, 0),
    ]
    assert (grouped.shares[0].low, grouped.shares[0].high) == pytest.approx((0.3774, 0.6226), abs=1e-4)
    assert told.said_by_group("lemon", relations=["size"], limit=1).shares == grouped.shares[:2]


def test_the_overview(told):
    assert [(each.noun, each.total) for each in told.most_described(limit=2)] == [("lemon", 81), ("meyer lemon", 6)]
    sour, zingy, tiny = told.unusual()  # Small is the commonest, but no more so than elsewhere.
    assert [(each.adjective, each.count) for each in (sour, zingy, tiny)] == [("sour", 13), ("zingy", 10), ("tiny", 4)]
    assert sour.lift == pytest.approx((13 / 78) / (2 / 1000))
    assert [each.noun for each in sour.nouns] == ["lemon", "meyer lemon"]
    assert [each.adjective for each in told.unusual(relations=["taste"])] == ["sour"]


def test_said_for_people(run):
    assert run("said", "lemon", "geese") == (
        "lemon  described 81 times, with 6 adjectives\n"
        "  hasSize         small 36 (denied 2), tiny 3  against  large 12\n"
        "  hasTaste        sour 13\n"
        "  hasQuality      good 0 (denied 5)\n"
        "  (no relation)   zingy 10\n\n"
        "goose  The corpus does not describe it, or too seldom or unclearly to be sure.\n"
    )
    assert re.search(r"lemon +81 +small 36.*Said unusually often.*sour +83x +lemon 13", run("said"), re.S)
    compared = run("said", "lemon", "--by", "-a", "small,large")
    assert re.search(r"north +60 +50% \(38-62%\) +7% \(3-16%\)", compared) and "\x1b" not in compared
    assert "private" not in run("said", "lemon", "--format", "json") and "private" in run("said", "lime", "--quotes")


def test_said_for_programs(run):
    columns = ["noun", "relation", "adjective", "count", "denied", "score"]
    first, *others = tsv(run("said", "lemon", "--format", "tsv"))
    assert list(first.items())[:6] == list(zip(columns, ["lemon", "hasSize", "small", "36", "2", "0.99"], strict=True))
    assert others[2]["relation"] == ""
    rows = tsv(run("said", "--by", "--format", "tsv"))
    assert list(rows[0])[:7] == [*columns, "group"]
    assert [(row["group"][:3], row["count"], row["denied"]) for row in rows[:2]] == [
        ("nor", "30", "0"),
        ("'=<", "5", "2"),
    ]
    everything = tsv(run("said", "--format", "tsv"))
    assert len(everything) == len({(row["noun"], row["adjective"]) for row in everything}) == 10


def test_show_and_find_give_either_kind_and_say_which(told, run):
    assert told.show("lemon").said == () and told.show("lemon", said=True).assertions == ()
    assert [len(profile.said) for profile in told.show("lemon", said=True).senses] == [5, 1]
    for command in (["show", "lemon"], ["find", "small"]):
        assert {row["basis"] for row in tsv(run(*command, "--format", "tsv"))} == {"typical"}
        assert {row["basis"] for row in tsv(run(*command, "--said", "--format", "tsv"))} == {"said"}
    assert "kg said" in run("show", "meyer lemons") and "sour 6" in run("show", "meyer lemons", "--said")

    def words(*adjectives, **options):
        return [each.sense.word for each in told.find(*adjectives, said=True, **options)]

    assert words("small") == ["lemon", "stinker", "lime"]
    assert words("small", "zingy") == words("small", facts=[("UsedFor", "make")]) == ["lemon"]
    assert words("sour", kind="citrus") == ["lemon", "meyer lemon"]
    assert words("good") == []  # It is only denied.


def test_an_adjective_in_no_range_says_so(told, caplog):
    assert told.find("sour") and not caplog.text
    assert told.find("large") == told.find("zingy") == []
    assert caplog.text.count("is in no relation's range") == 2


def test_explain_tells_what_became_of_a_pair(told):
    def said(noun, adjective):
        return told._read(lambda store: next(said_reasons(store, noun, adjective)).text)

    assert said("lemons", "small#a#1").startswith("the corpus says so 36 times and denies it 2 times, as lemon#n#1")
    assert re.match("the corpus says so once, but .* nonsense", said("goose", "sour"))
    assert "safety" in said("goose", "good")
    assert [each.kind for each in told.explain("meyer lemon", "sour")] == ["said", "example", "verdict"]
    assert told.explain("meyer lemon", "small")[0].text == "the corpus does not say so"


def test_a_bare_edge_is_read(told):
    told.cypher("MATCH (n {name: 'goose#n#1'}), (a {name: 'good#a#1'}) CREATE (n)-[:SAID_TO_BE]->(a)", write=True)
    [edge] = told.said("goose").values
    assert (edge.adjective, edge.relation, edge.count, edge.score) == ("good", None, 0, 1)
    assert told.said_by_group("goose").shares == () and "goose" in told.report()


def test_a_build_without_said_rows_or_groups_says_so(tiny, small_kb):
    for ask in (lambda: tiny.said("lemon"), tiny.unusual, lambda: tiny.find("sour", said=True)):
        with pytest.raises(StoreError, match="does not hold what its corpus says"):
            ask()
    with kg.open(small_kb.path) as kb, pytest.raises(InputError, match="--group-by"):
        kb.said_by_group("lemon")


def test_a_real_build_answers_and_nothing_heavy_is_imported(small_kb):
    for nouns in ([], ["lemons"]):
        command = [sys.executable, "-m", "kg", "said", *nouns, "--kb", small_kb.path]
        done = subprocess.run(
            command, capture_output=True, text=True, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
        )
        assert re.search(r"lemon.*sour \d", done.stdout, re.S)
        assert not re.findall(r"\| +(numpy|polars|scipy|nltk|networkx)\.", done.stderr)
    with kg.open(small_kb.path) as kb:
        assert kb.explain("lemon", "sour")[0].text.startswith("the corpus says so")
