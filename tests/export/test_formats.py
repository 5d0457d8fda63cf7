"""Every format on the store of awkward words, read back by another parser."""

import bz2
import csv
import gzip
import json
import lzma
import re
from collections import Counter

import networkx as nx
import polars as pl
import pytest

from cypher.errors import InputError
from kg.export import Format, Selection, export
from loaders.support.files import opened

EVERYTHING = Selection(seeds=True, snippets=True)
ORIGINS = {"attested": 12, "inferred": 1, "asserted": 4, "harvested": 17, "seed": 1}


@pytest.fixture
def exported(odd, tmp_path):
    def exported(format, selection=EVERYTHING, name="out"):
        export(odd, format, tmp_path / name, selection)
        return tmp_path / name

    return exported


def table(path):
    header, *lines = (line.split("\t") for line in path.read_text("utf-8").splitlines())
    return [dict(zip(header, line, strict=True)) for line in lines]


def content(path):
    return b"".join(file.read_bytes() for file in (sorted(path.iterdir()) if path.is_dir() else [path]))


def test_the_tables_start_with_their_fixed_columns_and_hold_accepted_rows(exported):
    folder = exported("tsv", Selection())
    expected = {
        "assertions": "noun noun_synset relation adjective adjective_synset score accepted",
        "ranges": "relation adjective adjective_synset score accepted",
        "domains": "relation noun noun_synset score accepted",
        "facts": "head relation tail score accepted",
    }
    assert {file.name for file in folder.iterdir()} == {f"{name}.tsv" for name in [*expected, "said"]}
    for name, columns in expected.items():
        rows = table(folder / f"{name}.tsv")
        assert " ".join(rows[0]).startswith(columns)
        assert {row["accepted"] for row in rows} == {"true"}
    assert "lemon\t00000001-n\thasTaste\tsour\t00000001-a\t0.9123456789012345\ttrue" in content(folder).decode()


def test_all_adds_rejected_rows_but_no_seeds(exported):
    folder = exported("tsv", Selection(rejected=True))
    rejected = [list(row.values())[:6] for f in folder.iterdir() for row in table(f) if row["accepted"] == "false"]
    assert sorted(rejected) == [
        ["hasTaste", "round", "00000003-a", "0.2", "false", "round#a#1"],
        ["knife", "UsedFor", "sing", "0.1", "false", "harvested"],
        ["lemon", "00000001-n", "hasTaste", "round", "00000003-a", "0.1"],
    ]
    assert "pen" not in {row["head"] for row in table(folder / "facts.tsv")}
    with pytest.raises(InputError, match="--all needs"):
        exported("turtle", Selection(rejected=True))


@pytest.mark.parametrize(
    ("format", "origins"),
    [
        ("tsv", lambda path: [r["origin"] for f in ("assertions.tsv", "facts.tsv") for r in table(path / f)]),
        ("webchild", lambda path: [row["source"] for row in table(path)]),
        ("kgtk", lambda path: [row["origin"] for row in table(path)]),
        ("parquet", lambda path: pl.read_parquet(path)["origin"]),
        ("jsonl", lambda path: [json.loads(line)["origin"] for line in path.read_text("utf-8").splitlines()]),
        ("graphml", lambda path: [origin for *_, origin in nx.read_graphml(path).edges(data="origin")]),
        ("turtle", lambda path: re.findall(r"kg:origin kg:(\w+)", path.read_text("utf-8"))),
    ],
)
def test_each_format_has_every_row_with_its_origin(exported, format, origins):
    assert Counter(origins(exported(format))) == ORIGINS


@pytest.mark.parametrize("format", Format)
def test_exports_repeat_and_keep_private_things_out(exported, format):
    plain = content(exported(format, Selection()))
    assert plain == content(exported(format, Selection(), "again"))
    asked = content(exported(format))
    if format == "parquet":
        assert b"snippets" in asked and b"snippets" not in plain
    else:
        assert b"private words" in asked and b"private words" not in plain
    assert b"/home/private" not in asked and b"secret" not in asked


@pytest.mark.parametrize("format", Format)
def test_a_filter_may_leave_nothing(odd, tmp_path, format):
    selection = Selection(("UsedFor",), min_score=1, snippets=True)
    assert export(odd, format, tmp_path / "out", selection) == {"assertions": 0, "facts": 0}
    assert (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("selection", "expected"),
    [
        (Selection(("taste", "used for")), ["sour", "sour", "cut"]),
        (Selection(("HAS_COLOR",), attested=True), ["round", "node"]),
        (Selection(("hasTaste", "MadeOf", "IsA"), min_score=0.95), ["sour", "steel"]),
        (Selection(("hasTaste",), attested=True, rejected=True), ["sour", "sour"]),
    ],
)
def test_filters(exported, selection, expected):
    assert [tail.split()[0] for tail in pl.read_parquet(exported("parquet", selection))["tail"]] == expected


def test_bad_requests_write_nothing(odd, tmp_path):
    for arguments, message in [
        (("tsv", tmp_path / "out", Selection(("hasTast",))), "There are hasColor, hasGripFeel"),
        ((None, tmp_path / "out.txt"), "Name the format"),
        (("parquet", tmp_path / "out.gz"), "not compressed"),
        (("turtle", tmp_path), "is a folder"),
    ]:
        with pytest.raises(InputError, match=message):
            export(odd, *arguments)
    with pytest.raises(InputError, match="between 0 and 1"):
        Selection(min_score=90)
    assert not list(tmp_path.iterdir())


def test_the_size_of_a_page_changes_nothing(exported, monkeypatch):
    whole = content(exported("tsv", Selection(rejected=True, snippets=True)))
    graph = nx.read_graphml(exported("graphml", name="graph"))
    monkeypatch.setattr("kg.export.rows.PAGE", 3)
    assert content(exported("tsv", Selection(rejected=True, snippets=True))) == whole
    assert exported("graphml", name="graph").read_text("utf-8").count("<node ") == len(graph)


@pytest.mark.parametrize("format", ["tsv", "webchild", "kgtk"])
def test_a_spreadsheet_finds_no_formula(exported, format):
    lines = content(exported(format)).decode().splitlines()
    as_read = list(csv.reader(lines, delimiter="\t"))  # It takes quotes off, as a spreadsheet does.
    assert as_read == [line.split("\t") for line in lines]
    cells = [cell for row in as_read for cell in row]
    assert any("=1+1" in cell for cell in cells)
    assert not [cell for cell in cells if cell.lstrip().startswith(("=", "+", "-", "@"))]


def test_text_comes_back_as_it_was(odd, exported):
    facts = pl.read_parquet(exported("parquet")).filter(relation=odd.relation)
    assert set(facts["head"]) == set(odd.texts)
    lines = [json.loads(line) for line in exported("jsonl").read_text("utf-8").splitlines()]
    assert {line["head"] for line in lines} >= {*odd.texts, *map(str.lower, odd.lemmas)}
    graph = nx.read_graphml(exported("graphml"))
    written = {re.sub("[\a\ufffe]", "\ufffd", text) for text in odd.texts}
    assert {label for _, label in graph.nodes(data="label")} >= written | set(map(str.lower, odd.lemmas))
    assert odd.relation in {relation for *_, relation in graph.edges(data="relation")}
    assert all(re.fullmatch(r"[\w.:-]+", node, re.ASCII) for node in graph)


def test_sentences_that_restate_wordnet_come_last(exported):
    lines = [json.loads(line) for line in exported("jsonl").read_text("utf-8").splitlines()]
    assert [line["relation"] for line in lines].index("IsA") == len(lines) - 1


def test_kgtk_has_symbols_and_quoted_text(odd, exported):
    rows = table(exported("kgtk"))
    assert len({row["id"] for row in rows}) == len(rows)
    assert list(rows[0].values())[1:5] == ["wn:lemon.n.01", "kg:hasColor", "wn:yellow.s.01", "'lemon'@en"]
    string = r"'(?:[^\\'\"|]|\\.)*'@en"
    for row in rows:
        assert all(re.fullmatch(r"[a-z/][^\s|]*", row[name]) for name in ("id", "node1", "relation", "node2"))
        assert all(re.fullmatch(string, row[name]) for name in ("node1;label", "relation;label", "sentence"))
        assert re.fullmatch(rf"({string}(\|{string})*)?", row["snippets"])
    assert {r"'a\|b'@en", r"'achilles\' heel'@en", r"'a\tb\nc\r'@en"} <= {row["node1;label"] for row in rows}


def test_webchild_has_its_eleven_columns(exported):
    header, first, *_ = exported("webchild", Selection()).read_text("utf-8").replace("\t", " ").splitlines()
    assert header == "x_disambi attr y_disambi x y freq numsources numpatterns source score higher_attr"
    assert first == "lemon#n#1 hasColor yellow#a#1 lemon yellow 3 1 2 inferred 0.8 hasAppearance"


def test_the_ending_chooses_format_and_compression(exported):
    plain = exported("ntriples").read_bytes()
    for ending, module in ((".gz", gzip), (".bz2", bz2), (".XZ", lzma)):
        assert module.decompress(exported(None, name=f"out.nt{ending}").read_bytes()) == plain
    with opened(str(exported(None, name="out.nt.zst"))) as file:
        assert file.read() == plain
    assert exported(None, name="out.nt.gz").read_bytes()[4:8] == bytes(4)  # The header's time.
