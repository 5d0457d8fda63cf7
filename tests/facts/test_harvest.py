"""The two commands, on a real server."""

import json
from xml.etree import ElementTree

import polars as pl
import pytest

import kg
from kg.home import Home
from tests.fixtures import CORPUS, contents

FACTS = """MATCH (x:Concept)-[r]->(y:Concept)
RETURN type(r) AS type, x.text AS head, y.text AS tail, properties(r) AS edge ORDER BY type, head, tail"""


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = Home.locate(tmp_path_factory.mktemp("facts") / "kb")
    yield home
    home.server.stop()


@pytest.fixture(scope="module")
def harvest(kg_cli, world, home):
    def run(*more, seeds=world.seeds, **options):
        return kg_cli(
            "harvest", world.corpus, *more, "--seeds", seeds, "--kb", home.path, "--format", "json", **options
        )

    return run


@pytest.fixture(scope="module")
def report(harvest):
    return {row["relation"]: row for row in json.loads(harvest().stdout)}


def stored(home, text=FACTS):
    with home.connect() as graph:
        return graph.rows(text)


def test_a_few_dozen_examples_define_a_relation(report, home, world):
    facts = stored(home)
    for name, type, true in [
        ("Covets", "COVETS", slice(40, 59)),
        ("keeps `away`", "KEEPS_AWAY", slice(40, 60)),
    ]:
        new = [fact for fact in facts if fact["type"] == type and not fact["edge"]["seed"]]
        assert {(fact["head"], fact["tail"]) for fact in new} == set(world.facts[name][true])
        assert report[name]["accepted"] == len(new)
        assert report[name]["precision_at_60"] > 0.9
        for fact in new:
            assert fact["edge"]["relation"] == name
            assert fact["edge"]["count"] >= 2
            assert all(fact["head"] in example for example in fact["edge"]["examples"])
            assert set(fact["edge"]["sources"]) == {"corpus.txt"}
    seeds = {(fact["head"], fact["tail"]) for fact in facts if fact["type"] == "COVETS" and fact["edge"]["seed"]}
    assert seeds == set(world.facts["Covets"][:40])  # neither the denied one nor the slur
    assert report["Rare"]["note"].startswith("skipped")
    picture = ElementTree.parse(home.path / "precision-recall.svg")
    assert len(picture.findall(".//{*}polyline")) == 2
    assert "keeps `away`" in [text.text for text in picture.findall(".//{*}text")]


def test_patterns(report, kg_cli, home):
    rows = json.loads(kg_cli("patterns", "covets", "--kb", home.path, "--format", "json").stdout)
    [waits] = [row for row in rows if row["pattern"] == "<X:NN> waited for the <Y:NN>"]
    assert waits["seeds"] == 40
    assert waits["phi"] > 0
    assert [row["theta"] for row in rows] == sorted((row["theta"] for row in rows), reverse=True)
    assert any(row["cluster"] for row in rows)
    assert "There are some for Covets" in kg_cli("patterns", "Rare", "--kb", home.path, check=False).stderr


def test_a_malformed_seed_file_changes_nothing(report, harvest, home, tmp_path):
    before = stored(home)
    (bad := tmp_path / "bad.tsv").write_text("IsA\tdog\tanimal\nIsA\tcat\n")
    failed = harvest("--yes", seeds=bad, check=False)
    assert failed.returncode == 1
    assert "bad.tsv, line 2: no tail" in failed.stderr
    assert stored(home) == before


def test_a_killed_harvest_leaves_the_last_one_whole(report, kg_cli, world, home):
    before = contents(home)
    stricter = ["harvest", world.corpus, "--seeds", world.seeds, "--threshold", 1, "--kb", home.path]
    kg_cli.interrupted(stricter, "Storing facts", lambda process: process.kill())
    assert contents(home) == before


def test_a_second_run_reads_only_what_it_must(report, harvest, home, tmp_path):
    strict = harvest("--threshold", "1")
    assert "Scanning" not in strict.stderr
    assert all(fact["edge"]["seed"] for fact in stored(home))
    assert sum(len(row["tails"]) for row in stored(home, "MATCH (n:RejectedFacts) RETURN n.tails AS tails")) >= 39

    (small := tmp_path / "small.txt").write_text("The mouse waited for the soup. A mouse must think about a soup.")
    scanned = [line for line in harvest(small).stderr.splitlines() if "Scanning" in line]
    assert len(scanned) == 2
    assert all("small.txt" in line for line in scanned)
    assert ("COVETS", "mouse", "soup") in {(fact["type"], fact["head"], fact["tail"]) for fact in stored(home)}
    assert "--yes" in harvest(check=False).stderr


def test_facts_alone_can_be_corrected_and_a_deleted_one_stays_away(report, harvest, kg_cli, home):
    harvest("--yes")
    before = stored(home)
    first, second, *_ = (fact for fact in before if fact["type"] == "COVETS")
    with kg.open(home.path) as kb:
        assert kb.correct(first["head"], "covets", first["tail"], False)[0].change == "rejected"
        text = "MATCH (:Concept {text: $head})-[r:COVETS]->(:Concept {text: $tail}) DELETE r"
        kb.cypher(text, second, write=True)
        harvest("--threshold", "0.71")
        left = {(fact["head"], fact["tail"]) for fact in stored(home) if fact["type"] == "COVETS"}
        assert left and left.isdisjoint((fact["head"], fact["tail"]) for fact in (first, second))
        kb.undo(*(each.number for each in kb.corrections()))
    assert [fact in stored(home) for fact in (first, second)] == [True, True]


def test_a_build_and_a_harvest_leave_each_other_alone(report, harvest, kg_cli, home, tmp_path):
    harvest("--yes")
    facts = stored(home)
    kg_cli("build", CORPUS, "--no-encoder", "--kb", home.path)
    assert stored(home) == facts
    fact = next(fact for fact in facts if not fact["edge"]["seed"])
    assert fact["edge"]["examples"][0] in kg_cli("explain", fact["head"], fact["tail"], "--kb", home.path).stdout
    assert fact["tail"] in kg_cli("show", fact["head"], "--kb", home.path, "--format", "tsv").stdout
    kg_cli("export", "--format", "tsv", "-o", tmp_path / "before", "--kb", home.path)
    harvest("--threshold", "1")
    kg_cli("export", "--format", "tsv", "-o", tmp_path / "after", "--kb", home.path)
    before, after = (
        {t: (tmp_path / when / f"{t}.tsv").read_text() for t in ("assertions", "facts")} for when in ("before", "after")
    )
    assert "lemon" in before["assertions"] == after["assertions"]
    assert fact["tail"] in before["facts"] != after["facts"]


def test_the_critic_judges_seeds_and_adds_facts_by_sense(report, harvest, world, kg_cli, home, tmp_path):
    rows = ["HasA\tmouse\tpaw\t2", "MadeOf\tlemon\tsteel\t0.5", "NotMadeOf\tknife\tsteel", "UsedFor\tpen\twrite"]
    (seeds := tmp_path / "everyday.tsv").write_text("\n".join([world.seeds.read_text(), *rows]))
    counts = {row["relation"]: row for row in json.loads(harvest("--yes", seeds=seeds).stdout)}
    assert counts["MadeOf"]["doubted"] == 1
    assert counts["UsedFor"]["accepted"] > counts["UsedFor"]["inferred"] > 20

    def shown(name):
        rows = json.loads(kg_cli("show", name, "--kb", home.path, "--format", "json").stdout)
        return {(row["relation"], row["adjective"]): row for row in rows if row["part"] == "facts"}

    assert shown("mouse")["HasA", "paw"]["noun_sense"] == "mouse#n#1"
    assert ("HasA", "paw") not in shown("mouse#n#4")
    assert ("MadeOf", "metal") in (knife := shown("knife#n#1"))
    assert ("MadeOf", "steel") not in knife
    assert "rejected, a seed" in kg_cli("explain", "lemon", "steel", "--kb", home.path).stdout

    facts = stored(home)
    inferred = [fact for fact in facts if fact["edge"]["inferred"] and fact["edge"].get("neighbours")]
    [example, *_] = inferred
    reasons = kg_cli("explain", example["head"], example["tail"], "--kb", home.path).stdout
    assert example["edge"]["neighbours"][0] in reasons
    assert any(fact["edge"]["sources"] == ["WordNet"] for fact in facts)
    senses = stored(home, "MATCH (c:Concept)-[:MEANS]->(s) RETURN c.text AS head, s.id AS synset")
    named = {(fact["head"], fact["edge"]["head_synset"]) for fact in facts if "head_synset" in fact["edge"]}
    assert {(row["head"], row["synset"]) for row in senses} == named

    kg_cli("export", "--format", "tsv", "--all", "-o", tmp_path / "out", "--kb", home.path)
    exported = pl.read_csv(tmp_path / "out" / "facts.tsv", separator="\t", quote_char=None)
    assert set(exported["origin"]) == {"harvested", "inferred", "labelled"}
    assert exported.filter(head="lemon", tail="steel").is_empty()  # A rejected seed is still the user's data.
