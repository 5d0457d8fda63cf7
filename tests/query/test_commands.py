"""The commands, in this process, on the graph of `conftest.py`."""

import csv
import io
import json

import pytest
from typer.testing import CliRunner

from cypher.errors import InputError
from kg.cli import app


@pytest.fixture
def run(tiny, server):
    def invoke(*arguments, **options):
        return CliRunner().invoke(app, [*map(str, arguments), "--kb", str(server.path)], **options)

    return invoke


def tsv(result):
    return list(csv.DictReader(io.StringIO(result.stdout), delimiter="\t", quoting=csv.QUOTE_NONE))


def test_show_for_people(run):
    assert run("show", "lemon#n#1", "kumquats").stdout == (
        "lemon#n#1  07749582-n  a lemon\n"
        "  hasTaste        sour 0.90\n"
        "  hasColor        yellow 0.95, green* 0.55\n"
        "  hasQuality      good 0.60\n"
        "  UsedFor         make lemonade 0.90\n\n"
        "Facts about lemon\n"
        "  IsA             fruit (seed)\n\n"
        "kumquat#n#1  07749446-n  a kumquat\n"
        "  No properties.\n\n"
        "* inferred: neither the corpus nor the gloss says so\n"
    )
    limited = run("show", "lemon", "-n", 1, color=True).stdout
    assert "yellow 0.95, and 1 more" in limited
    assert "<b>garage [31m" in limited


def test_a_batch_answers_what_it_can_and_then_fails(run, tmp_path, caplog):
    file = tmp_path / "my nouns.txt"
    file.write_bytes("\ufeffn07749582 lemon, the fruit\r\n\r\nlemmon\r\nLimes,7\r\n".encode())
    result = run("show", "--input", file, "-r", "taste,shape", "--format", "tsv")
    assert [(row["query"], row["adjective"], row["inherited_from"]) for row in tsv(result)] == [
        ("n07749582", "sour", ""),
        ("Limes", "sour", ""),
    ]
    assert "1 of 3" in str(result.exception)
    assert "Did you mean 'lemon'" in caplog.text


def test_each_question_prints_rows(run, tmp_path):
    (pairs := tmp_path / "pairs").write_text("lemon,lime\nlime\tvinegar\n")
    (searches := tmp_path / "searches").write_text("sour, yellow\nround\n")
    for arguments, column, expected in [
        (["find", "sour", "--kind", "citrus", "--attested"], "sense", ["lemon#n#1"]),
        (["find", "sour", "--fact", "used for = make"], "sense", ["lemon#n#1"]),
        (["find", "--fact", "IsA=fruits"], "score", ["1.0"]),
        (["show", "stinker", "-r", "AtLocation"], "noun_sense", ["lemon#n#2"]),
        (["find", "-i", searches], "word", ["lemon", "citrus"]),
        (["range", "taste", "size"], "word", ["sour", "small"]),
        (["domain", "size"], "word", ["fruit"]),
        (["similar", "lemon", "-n", 1], "word", ["vinegar"]),
        (["compare", "lime", "vinegar"], "of", ["both", "lime#n#1"]),
        (["compare", "-i", pairs, "-r", "taste"], "query", ["lemon, lime", "lime, vinegar"]),
        (["expand", "lemon", "-n", 1], "noun", ["meyer lemon"]),
        (["stats", "-r", "taste", "--min-score", 0.85], "accepted", ["2"]),
        (
            ["cypher", "RETURN $a + 1 AS x UNION RETURN $b AS x", "-p", "a=1", "-p", "b=c=d"],
            "x",
            ["2", "c=d"],
        ),
    ]:
        rows = tsv(run(*arguments, "--format", "tsv", catch_exceptions=False))
        assert [row[column] for row in rows] == expected
    assert run("cypher", "-", "--format", "tsv", input="MATCH (n:None) RETURN n").stdout == "n\n"
    assert json.loads(run("find", "round", "yellow", "--format", "json").stdout) == []
    for arguments in (
        ["show"],
        ["find"],
        ["find", "--fact", "kitchen"],
        ["compare", "lemon"],
        ["cypher", "RETURN 1", "-p", "a"],
    ):
        assert isinstance(run(*arguments).exception, InputError)


def test_a_report_replaces_no_file_unasked(run, tmp_path):
    (file := tmp_path / "report.html").write_text("mine")
    assert (run("report", "-o", file).exit_code, file.read_text()) == (1, "mine")
    assert run("report", "-o", file, "--yes").exit_code == 0
    assert "hasTaste" in file.read_text("utf-8")
