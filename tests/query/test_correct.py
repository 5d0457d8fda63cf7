"""Corrections on the graph that is small enough to work out by hand. test_rebuild.py has them beside real builds."""

import json
from itertools import islice

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cypher.errors import InputError
from kg.corrections.spreading import Likeness, answered, spread
from kg.export.options import Selection
from kg.export.rows import Rows
from kg.query import correcting
from loaders.support.matrices import Matrix, unit

EDGES = """MATCH (n)-[r]->(a) RETURN coalesce(n.name, n.text) AS head, type(r) AS type,
    coalesce(a.name, a.text) AS tail, properties(r) AS edge ORDER BY head, type, tail, r.noun, r.digest"""
NODES = "MATCH (n:!Ledger&!Build) RETURN properties(n) AS node ORDER BY n.id, n.name, n.text, n.noun"


@pytest.fixture
def kb(told, measured):
    details = {"said": {}, "magnitudes": 4, "settings": {"method": "mended", "min_score": 0.55}}
    told.cypher(
        """MATCH (b:Build {part: 'properties'}) SET b.details = $details, b.revision = 'built'
        CREATE (:Rejected {noun: '07749446-n', relations: ['hasTaste', 'hasColor'], scores: [0.5, 0.3],
          adjectives: ['02368787-a', '00375969-a'], inferred: [true, true], labels: ['-', '-'], counts: [0, 0]})
        WITH 1 AS done MATCH ()-[r:SAID_TO_BE|IN_RANGE|IN_DOMAIN]->() SET r.digest = id(r)
        WITH count(*) AS done MATCH (n:Synset) SET n.digest = id(n)
        WITH n WHERE n.length_m > 0 SET n.length_m_inferred = true""",
        {"details": json.dumps(details)},
        write=True,
    )
    assert told.correct_many([]) == []
    return told


def graph(kb):
    return kb.cypher(EDGES), kb.cypher(NODES)


def values(kb, noun):
    return {each.adjective: each.score for each in kb.show(noun).assertions}


def verdicts(changes):
    return {(each.head, each.tail): each.change for each in changes}


def test_a_no_spreads_to_kinds_of_the_noun_and_can_be_undone(kb):
    kb.cypher("MATCH (:Noun {name: 'lime#n#1'})-[r:HAS_TASTE]->() SET r.note = 'mine', r.day = date()", write=True)
    before, foreseen = graph(kb), kb.correct("citrus", "sour", False, dry_run=True)
    assert (graph(kb), kb.corrections()) == (before, [])

    assert kb.correct("citruses", "tart", False)[0].direct
    assert "sour" not in values(kb, "citrus") | values(kb, "lime")
    assert verdicts(foreseen)["lime#n#1", "sour#a#1"] == "rejected"
    assert values(kb, "vinegar")["sour"] == pytest.approx(0.99, abs=0.01)
    assert values(kb, "lime")["green"] == 0.9
    [named] = [each.text for each in kb.explain("lime", "sour") if each.kind == "correction"]
    assert named == "it follows your correction 'citruses is tart: no'; the build scored it 0.70"

    [correction] = kb.corrections()
    assert verdicts(kb.undo(correction.number))["lime#n#1", "sour#a#1"] == "accepted"
    assert graph(kb) == before


def test_a_yes_adds_a_row_and_raises_its_neighbours_only_if_it_surprises(kb):
    before = graph(kb)
    assert verdicts(kb.correct("lemon", "sour", True)) == {("lemon#n#1", "sour#a#1"): "rescored"}
    changes = verdicts(kb.correct("citrus", "green", True))
    assert changes["citrus#n#1", "green#a#1"] == changes["kumquat#n#1", "green#a#1"] == "accepted"
    assert "kumquat#n#1" in {member.sense.name for member in kb.domain("color")}
    assert values(kb, "citrus")["green"] == 1
    kb.undo(*(each.number for each in kb.corrections()))
    assert graph(kb) == before


def test_the_result_depends_on_the_corrections_and_not_on_their_history(kb):
    rows = [("lime", "sour", False), ("kumquat", "sour", True), ("goose", "small", True), ("lemon", "9 cm")]
    for row in [("citrus", "sour", False), ("kumquat", "sour", False), ("lime", "2 m"), *rows]:
        kb.correct(*row)
    kb.undo(*(each.number for each in kb.corrections() if each.head in ("citrus", "lime#n#1")))
    stepwise = kb.cypher(EDGES), kb.measure("lime")
    kb.undo(*(each.number for each in kb.corrections()))
    kb.correct_many(rows)
    assert (kb.cypher(EDGES), kb.measure("lime")) == stepwise


def test_said_rows_facts_ranges_and_magnitudes(kb):
    before = graph(kb)
    changes = kb.correct_many(
        [
            ("lemons", "said", "small", False),
            ("lemon", "used for", "make lemonade", False),
            ("lime", "UsedFor", "x' }) DETACH DELETE n //", True),
            ("yellow", "inRange", "color", False),
            ("sour", "inRange", "quality", True),
            ("lemon", "length", "16 cm"),
        ]
    )
    assert {each.kind for each in changes} == {"said", "fact", "range", "assertion", "magnitude"}
    said = {each.adjective: each.relation for each in kb.said("lemon").values}
    assert ("small" not in said, said["sour"]) == (True, "hasQuality")
    assert "small" in {each.adjective for each in kb.said("stinker").values}
    assert not kb.cypher("MATCH (:Concept {text: 'make lemonade'})--(n) RETURN n")
    assert [fact.tail for fact in kb.show("lime").facts] == ["x' }) detach delete n //"]
    assert "yellow" not in values(kb, "lemon")
    assert {each.relation for each in kb.show("vinegar").assertions} == {"hasQuality"}
    assert kb.measure("lemon")[0].length.value == 0.16
    assert 0.05 < kb.measure("lime")[0].length.value < 0.1
    assert kb.measure("goose")[0].length.value == 0.9
    for noun, value in (("lemon", "small"), ("lemon", "make lemonade"), ("lemon", "yellow")):
        assert any(each.kind == "correction" for each in kb.explain(noun, value))
    kb.undo(*(each.number for each in kb.corrections()))
    assert graph(kb) == before


def test_an_export_has_each_row_once_with_its_corrected_verdict(kb):
    kb.correct_many([("vinegar", "sour", False), ("kumquat", "sour", True), ("smartphone", "UsedFor", "call", False)])
    kb.correct_many([("meyer lemon", "said", "sour", False), ("round", "inRange", "shape", False)])
    rows = Rows(kb.graph, Selection(rejected=True))
    sour = pl.concat(rows.assertions()).filter(pl.col("head").is_in(["vinegar", "kumquat"]), tail="sour")
    assert sour.select("head", "accepted", "score").rows() == [("kumquat", True, 1), ("vinegar", False, 0)]
    assert pl.concat(rows.facts()).filter(head="smartphone")["accepted"].to_list() == [False]
    assert pl.concat(rows.members("range")).filter(word="round")["accepted"].to_list() == [False]
    kb.cypher("MATCH (n:RejectedSaid) DELETE n", write=True)  # The one of this graph has only what `explain` reads.
    assert pl.concat(rows.said()).filter(head="meyer lemon").select("accepted", "count").rows() == [(False, 6)]


def test_edges_that_are_added_or_deleted_by_hand_become_corrections(kb):
    kb.cypher(
        """MATCH (goose:Noun {name: 'goose#n#1'}), (small:Adjective {name: 'small#a#1'})
        MATCH (:Noun {name: 'citrus#n#1'})-[taste:HAS_TASTE]->()
        MATCH (:Noun {name: 'vinegar#n#1'})-[moved:HAS_TASTE]->(sour), (cream:Noun {name: 'ice_cream#n#1'})
        MATCH (:Concept)-[use]->(:Concept {text: 'call'}), ()-[said:SAID_TO_BE {noun: 'stinker'}]->()
        CREATE (goose)-[:HAS_SIZE]->(small), (:Noun)-[:HAS_SIZE]->(small), (cream)-[copy:HAS_TASTE]->(sour)
        SET copy = properties(moved)
        DELETE taste, use, said, moved""",
        write=True,
    )
    assert verdicts(kb.correct_many([]))["lime#n#1", "sour#a#1"] == "rejected"
    listed = {str(each): each for each in kb.corrections()}
    assert set(listed) == {
        "citrus#n#1 hasTaste sour#a#1: no",
        "vinegar#n#1 hasTaste sour#a#1: no",
        "stinker said small: no",
        "smartphone Usedfor call: no",
        "goose#n#1 hasSize small#a#1: yes",
        "ice_cream#n#1 hasTaste sour#a#1: yes",
    }
    assert len(kb.show("goose").assertions) == 1
    assert kb.correct_many([]) == []

    kb.undo(listed["citrus#n#1 hasTaste sour#a#1: no"].number, listed["goose#n#1 hasSize small#a#1: yes"].number)
    assert values(kb, "citrus")["sour"] == pytest.approx(0.8, abs=0.15)
    assert not values(kb, "goose")
    kb.correct("ice cream", "sour", False)
    assert not values(kb, "ice cream")


@pytest.mark.parametrize(
    "text",
    [
        "noun\trelation\tadjective\tlabel\tscore\nlime#n#1\thasTaste\tsour#a#1\t0\t.7\nlemon\thasTaste\tsour\t\t.9\n",
        "\ufeffNoun;Adjective;Label\r\nLimes;sour;FALSE\r\n\r\n",
        "lime,sour,no\n",
        "lime\ttaste\tsour\t0\n",
        "label,tail,relation,head\n0,sour,is,lime\n",
        "noun\tadjective\tlabel\tnoun_synsets\nfruit\tsour\t0\t07749731-n\n",
        "adjective\trelation\tlabel\nsour\ttaste\t0\n",
    ],
)
def test_a_file_as_people_save_it(kb, tmp_path, text):
    (tmp_path / "mine.csv").write_text(text, "utf-8", newline="")
    assert verdicts(kb.correct_from(tmp_path / "mine.csv"))["lime#n#1", "sour#a#1"] == "rejected"
    assert len(kb.corrections()) == 1


def test_a_bad_row_names_its_cause_and_changes_nothing(kb, tmp_path, monkeypatch):
    before, file = graph(kb), tmp_path / "mine.tsv"
    for row, cause in [
        ("lemmon\tis\tsour\t0", "line 2: .* no noun 'lemmon'. Did you mean 'lemon'"),
        ("lime\thasNothing\tsour\t0", "no relation 'hasNothing'"),
        ("lime\tis\tsour\t1", "contradicts an earlier row"),
        ("lime\tis\tsour\tperhaps", "not true or false"),
        ("lime\tsaid\tyellow\t1", "does not say 'yellow'"),
        ("lime\tis\tlarge\t1", "No relation has 'large'"),
        ("lime\tmass\t3 cm\t1", "is no mass"),
        ("lime\tis\t3 cm\t0", "takes no 'no'"),
    ]:
        file.write_text(f"lime\tis\tsour\t0\n{row}\n")
        with pytest.raises(InputError, match=cause):
            kb.correct_from(file)
    monkeypatch.setattr(correcting, "MAX_ROWS", 1)
    for attempt, cause in [
        (lambda: kb.correct_from(file), "At most 1"),
        (lambda: kb.correct("lime", "sour"), "yes or no"),
        (lambda: kb.correct("lime", False), "A row is"),
        (lambda: kb.undo(7), "no correction 7"),
    ]:
        with pytest.raises(InputError, match=cause):
            attempt()
    assert graph(kb) == before


def test_a_review_keeps_to_its_scope_and_asks_nothing_twice(kb):
    review = kb.review(relations=["taste"], kind="fruit")
    questions = list(islice(review, 2))
    assert (len(review), questions[0].noun, questions[0].noun_gloss) == (3, "lime", "a lime")
    for question in questions:
        review.answer(question, True)
    review.save()
    assert [each.origin for each in kb.corrections()] == ["review"] * 2
    assert [each.noun for each in kb.review(relations=["taste"], kind="fruit")] == ["lemon"]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.integers(0, 999), st.lists(st.booleans(), min_size=1, max_size=6))
def test_answers_pull_only_rows_with_their_value_and_in_their_direction(seed, labels):
    random = np.random.default_rng(seed)
    likeness = Likeness(Matrix(unit(random.random((12, 5)) ** 4), dtype=np.float32), Matrix((12, 12), dtype=np.float32))
    rows = pl.DataFrame({"noun": [*range(6, 12), 6], "value": ["sour"] * 6 + ["sweet"]})
    chances = pl.Series(random.uniform(0.1, 0.9, len(labels)))

    def shifts(answers):
        seeds = answered(
            pl.DataFrame({"noun": range(len(labels)), "value": "sour", "cause": range(len(labels))}),
            chances,
            pl.Series(answers),
        )
        return spread(likeness, seeds, rows)["shift"].to_numpy()

    noes, mixed, yeses = shifts([False] * len(labels)), shifts(labels), shifts([True] * len(labels))
    assert (noes <= 0).all()
    assert (yeses >= 0).all()
    assert ((noes <= mixed + 1e-4) & (mixed <= yeses + 1e-4)).all()
    assert mixed[-1] == 0
