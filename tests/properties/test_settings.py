"""The files that steer a build."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cypher.errors import InputError
from kg.properties.relations import Schema
from kg.properties.settings import read_weights
from loaders.candidates.html_tables import table_columns
from loaders.corpus.sources import find_sources
from loaders.support.tables import read_whole
from loaders.wordnet.database import wordnet
from tests.fixtures import CORPUS

OWN = """
[hasFit]
examples = ["tight", "Loose"]

[triples]
assert = ["ice cream hasTemperature cold#a#1"]
block = ["LEMON hascolor blue"]
"""


def test_the_built_in_relations_name_real_senses():
    relations = Schema.parse().relations
    assert len(relations) == 37
    for name in (name for relation in relations for name in relation.attributes + relation.unless):
        assert len(wordnet().ids([name])) == 1, name


def test_own_relations_and_triples(tmp_path):
    (tmp_path / "own.toml").write_bytes(OWN.replace("\n", "\r\n").encode("utf-8-sig"))
    schema = Schema.parse(read_whole(str(tmp_path / "own.toml")))
    assert (schema.relations[-1].type, schema.relations[-1].examples) == ("HAS_FIT", ("tight", "loose"))
    assert list(map(str, schema.corrections)) == ["ice cream hasTemperature cold#a#1: yes", "lemon hasColor blue: no"]


def test_a_users_relation_replaces_its_namesake():
    relations = Schema.parse("[hasAge]\nexamples = ['antique']").relations
    assert [(each.custom, each.examples) for each in relations if each.name == "hasAge"] == [(True, ("antique",))]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[hasFit]\nexamples = [\u201ctight\u201d]", "line 2.*straight quotes"),
        ("[hasFit]\nexample = ['tight']", "takes only"),
        ("[hasFit]\nexamples = 'tight'", "list of strings"),
        ("[hasFit]\nexamples = ['tihgt']", "no adjective 'tihgt'"),
        ("[hasFit]\ncues = ['fit']", "needs attributes or examples"),
        ("[hasSense]\nexamples = ['tight']", "taken"),
        ('["x`]-() DELETE"]\nexamples = ["tight"]', "camel case"),
        ("[triples]\nblock = ['lemon hasNothing sour']", "no triple"),
        ("examples = ['tight']", "must be a table"),
    ],
)
def test_a_bad_relations_file_names_the_cause(text, cause):
    with pytest.raises(InputError, match=f"own.toml: .*{cause}"):
        Schema.parse(text, "own.toml")


PIECES = [
    "[hasFit]",
    "[triples]",
    "[[triples]]",
    "\n",
    "\n",
    "examples",
    "block",
    "attributes",
    "=",
    "[",
    "]",
    "'tight'",
    "'age'",
    "1",
    ",",
    "{}",
]


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=12))
def test_any_text_is_a_schema_or_an_input_error(pieces):
    try:
        relations = Schema.parse("".join(pieces)).relations
    except InputError:
        return
    assert len(relations) in (37, 38)


def test_a_build_without_its_encoder_fails_and_names_the_way_out(kg_cli, tmp_path):
    offline = {"KG_CACHE": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "1", "HF_HOME": str(tmp_path / "hub")}
    result = kg_cli("build", CORPUS, "--kb", tmp_path / "kb", env=offline, check=False)
    assert (result.returncode, "--no-encoder" in result.stderr) == (1, True)
    assert not (tmp_path / "kb").exists()


def test_bad_weights_are_refused(tmp_path):
    (tmp_path / "w.json").write_text('{"text": {}}')
    with pytest.raises(InputError, match="not a file of weights"):
        read_weights(tmp_path / "w.json")


def test_html_columns(tmp_path):
    page = "<title>Wine</title><table><tr><th colspan=2>Name<th>Taste<tr><td>a<td>b<td> <b>Oaky</b> </table>"
    (tmp_path / "wine.html").write_text(page)
    cells = table_columns(find_sources([tmp_path / "wine.html"]))
    assert cells["title", "header", "cell"].row(-1) == ("wine", "taste", "oaky")
    (tmp_path / "wine.html").write_text("")
    with pytest.raises(InputError, match="no HTML table"):
        table_columns(find_sources([tmp_path / "wine.html"]))
