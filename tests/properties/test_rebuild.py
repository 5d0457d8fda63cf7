"""Building again: what is redone, what survives, and what a kill leaves. The tests run in order on one store."""

import re
import shutil
import signal
from pathlib import Path

import pytest

from kg.home import Home
from tests.fixtures import CORPUS, contents

RECIPE = re.search(r"```toml\n(.*?)```", (Path(__file__).parents[2] / "docs/relations.md").read_text(), re.S)[1]


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = Home.locate(tmp_path_factory.mktemp("rebuilt") / "kb")
    shutil.copy(CORPUS, home.path.parent)
    yield home
    home.server.stop()


@pytest.fixture(scope="module")
def command(home):
    return ["build", home.path.parent / CORPUS.name, "--no-encoder", "--kb", home.path]


def values(home, noun, type):
    with home.connect() as graph:
        text = f"MATCH (:Word {{id: $id}})-[:HAS_SENSE]->()-[:{type}]->(a) UNWIND a.lemmas AS word RETURN word"
        return {row["word"] for row in graph.rows(text, id=f"{noun}#n")}


def scored(home):
    with home.connect() as graph:
        text = "MATCH (r:Revised) RETURN r.id, r.score, r.now_score, r.now_accepted, r.now_direct ORDER BY r.id"
        return [tuple(row.values()) for row in graph.rows(text)]


def sizes(totals):
    return {kind: size for kind, (size, _) in totals.items()}


def test_a_killed_first_build_resumes_to_the_same_result_on_any_number_of_cores(kg_cli, command, home, small_kb):
    kg_cli.interrupted(command, "Writing the results", lambda process: process.kill())
    assert "kg build" in kg_cli("show", "lemon", "--kb", home.path, check=False).stderr
    shutil.rmtree(home.checkpoints / "properties")
    one_core = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "POLARS_MAX_THREADS"], "1")
    messages = kg_cli(*command, env=one_core).stderr
    assert ("Loading" in messages, "Populating assertions" in messages) == (False, True)
    assert contents(home) == contents(small_kb)


def test_only_what_changed_is_redone(kg_cli, command):
    assert re.search(r"up to date.*kg said \w+ \w+ --kb", kg_cli(*command).stderr, re.S)
    messages = kg_cli(*command, "--min-score", 0.8).stderr
    assert "Writing the results" in messages
    assert not re.search("Scanning|Populating", messages)


def test_a_bad_input_changes_nothing(kg_cli, command, home, tmp_path):
    before = contents(home)
    (tmp_path / "numbers.txt").write_text("1 2 3\n")
    (tmp_path / "other.txt").write_text("Limes are green.\n")
    for corpus, options, cause in [
        ("typo.txt", ["--yes"], "no such file"),
        ("numbers.txt", ["--yes"], "nothing to build from"),
        ("other.txt", [], "replaces the properties that were built from corpus.txt"),
    ]:
        result = kg_cli("build", tmp_path / corpus, *command[2:], *options, check=False)
        assert (result.returncode, cause in result.stderr) == (1, True)
    assert contents(home) == before


def test_interruptions_leave_the_last_build_whole(kg_cli, command, home):
    with home.connect() as graph:
        graph.run("MATCH (n:Noun {name: 'lemon#n#1'}) CREATE (n)-[:NOTE]->(:Note {text: 'mine'})", write=True)
    (more := home.path.parent / "more.txt").write_text("Lemons are blue. " * 300)
    before, larger = contents(home), [*command, more]
    for at, stop in [
        ("Populating ranges", lambda process: process.send_signal(signal.SIGINT)),
        ("Populating assertions", lambda _: home.server.process().kill()),
        ("Writing the results", lambda process: process.kill()),
    ]:
        kg_cli.interrupted(larger, at, stop)
        assert contents(home) == before
    assert "Scanning corpus.txt" not in kg_cli(*larger).stderr
    after = contents(home)
    assert after["CANDIDATE"] != before["CANDIDATE"]
    assert after["NOTE"] == before["NOTE"]
    assert "blue" not in values(home, "lemon", "HAS_COLOR"), "one repeated sentence makes no fact"


def test_an_added_file_gives_what_a_fresh_import_does(kg_cli, command, home, tmp_path):
    """The first database of a large corpus is imported whole, and that of a small one is a copy of the template."""
    fresh = Home.locate(tmp_path / "kb")
    arguments = [*command[:-1], fresh.path, home.path.parent / "more.txt"]
    try:
        prelude = "import kg.properties.build as build; build.FEW_CANDIDATES = 0"
        assert "Importing into Neo4j" in kg_cli(*arguments, prelude=prelude).stderr
        assert contents(fresh) == {kind: sums for kind, sums in contents(home).items() if kind not in ("NOTE", "Note")}
    finally:
        fresh.server.stop()


def test_corrections_and_deletions_outlast_a_rebuild_unchanged(kg_cli, command, home, tmp_path):
    def run(*arguments, **options):
        return kg_cli(*arguments, "--kb", home.path, **options).stdout

    header, *rows = run("sample", "-n", 3, "-r", "size,color").splitlines()
    labelled = [row.replace("\t\t", f"\t{nth % 2}\t", 1) for nth, row in enumerate(rows[1:])]
    (tmp_path / "sample.tsv").write_text("\n".join([header, rows[0], *labelled]))
    run("cypher", "--write", "MATCH (:Noun {name: 'lemon#n#1'})-[r:HAS_COLOR]->({name: 'yellow#a#1'}) DELETE r")
    server = {"NEO4J_URI": home.server.bolt_url, "NEO4J_PASSWORD": home.server.password_file.read_text()}
    kg_cli("correct", "--input", tmp_path / "sample.tsv", "--kb", tmp_path / "elsewhere", env=server)
    assert "[y/n/s/b/q]" in run("review", "-r", "taste", "--kind", "food#n#2", stdin="y\nb\nn\ns\ny\n")
    listed = run("correct", "--list", "--format", "tsv")
    assert [row.split("\t")[3::3] for row in listed.splitlines()[-2:]] == [["0", "review"], ["1", "review"]]
    assert len(listed.splitlines()) == 1 + 1 + 5 + 2

    before, revised = contents(home), scored(home)
    assert any(not direct for *_, direct in revised), "nothing has spread"
    (home.path.parent / "more.txt").touch()
    assert "Writing the results" in kg_cli(*command, home.path.parent / "more.txt").stderr
    assert "yellow" not in run("show", "lemon#n#1", "-r", "color", "--format", "tsv").split()
    assert (scored(home), sizes(contents(home))) == (revised, sizes(before))
    assert "correction" in run("explain", "lemon#n#1", "yellow")
    assert "accepted\t" in run("correct", "--undo", "1-99", "--format", "tsv")
    assert not scored(home)


def test_own_relations_triples_and_tables(kg_cli, command, home):
    (own := home.path.parent / "shop.toml").write_text(RECIPE)
    (page := home.path.parent / "tastes.html").write_text("<table><tr><th>Flavor<tr><td>sweet<tr><td>public</table>")
    command = [*command, home.path.parent / "more.txt", "--tables", page]
    assert "Scanning" not in kg_cli(*command, "--relations", own).stderr.replace("Scanning the corpus", "")
    own.unlink()
    kg_cli(*command, "--min-score", 0.4)
    assert "tight" in values(home, "jean", "HAS_FIT")
    assert "blue" not in values(home, "jean", "HAS_COLOR")
    assert "warm" in values(home, "jacket", "HAS_TEMPERATURE")
    assert "\tpublic\t" in kg_cli("range", "taste", "--kb", home.path, "--format", "tsv").stdout


def test_the_papers_method(kg_cli, command, home):
    (empty := home.path.parent / "none.toml").write_text("")
    kg_cli(*command, "--method", "paper", "--relations", empty, "--yes")
    assert "red" in values(home, "apple", "HAS_COLOR")
    assert "HAS_ORIGIN" not in contents(home)
    assert "HAS_FIT" not in contents(home)
