"""The commands, programs and queries in docs/exports.md, on a miniature build."""

import re
import shlex
from contextlib import chdir
from pathlib import Path

import pytest
from pyoxigraph import Store

from kg.export import export
from kg.export.tables import TABLES, WEBCHILD

MANUAL = (Path(__file__).parents[2] / "docs/exports.md").read_text("utf-8")
MANUAL = MANUAL.replace("--min-score 0.8", "--min-score 0.6")  # So small a corpus is sure of little.


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)


PREFIXES, *QUERIES = blocks("sparql")
*ON_ASSERTIONS, ON_FACTS = zip(QUERIES, blocks("cypher"), strict=True)


@pytest.fixture(scope="module")
def followed(small_kb, kg_cli, tmp_path_factory):
    """The variables that the manual's programs leave, after its commands have run."""
    variables = {}
    with chdir(tmp_path_factory.mktemp("manual")), pytest.MonkeyPatch.context() as patch:
        patch.setenv("KG_HOME", str(small_kb.path))
        for command in "".join(blocks("sh")).splitlines():
            assert "Wrote" in kg_cli(*shlex.split(command)[1:]).stderr
        for program in blocks("python"):
            exec(program, variables)
        yield variables


def assert_same_answers(store, graph, sparql, cypher):
    def plain(term):
        kind = term.datatype.value.rpartition("#")[2]
        return {"double": float, "integer": int}.get(kind, str)(term.value)

    answers = sorted(tuple(map(plain, row)) for row in store.query(PREFIXES + sparql))
    assert answers and answers == sorted(tuple(row.values()) for row in graph.rows(cypher))


@pytest.mark.parametrize("twins", ON_ASSERTIONS, ids=range(len(ON_ASSERTIONS)))
def test_sparql_answers_as_cypher_does(followed, small_kb, twins):
    with small_kb.connect() as graph:
        assert_same_answers(followed["store"], graph, *twins)


def test_facts_too(odd, tmp_path):
    export(odd, None, tmp_path / "dump.nt", base="https://example.com/kg")
    store = Store()
    store.load(path=tmp_path / "dump.nt")
    assert_same_answers(store, odd, *ON_FACTS)


def test_the_slice_has_a_sentence_for_each_sure_assertion(followed, small_kb):
    with small_kb.connect() as graph:
        sure = "MATCH (:Noun)-[r {inferred: false}]->(:Adjective) WHERE r.score >= 0.6 RETURN count(r) AS n"
        assert len(followed["rows"]) == graph.rows(sure)[0]["n"] > 0
    assert all(tail in sentence for tail, sentence in followed["rows"].select("tail", "sentence").rows())


def test_the_manual_names_every_term_and_column():
    terms = re.findall(r"^kg:\w+", (Path(__file__).parents[2] / "kg/export/vocabulary.ttl").read_text(), re.M)
    columns = [" ".join(table) for table in [*TABLES.values(), WEBCHILD]]
    assert terms and not [name for name in terms + columns if f"`{name}`" not in MANUAL]
