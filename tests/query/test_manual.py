"""The commands and code in docs/querying.md, on the miniature build."""

import csv
import re
import shlex
from pathlib import Path

from typer.testing import CliRunner

from kg.cli import app

PAGE = (Path(__file__).parents[2] / "docs/querying.md").read_text("utf-8")


def run(line):
    result = CliRunner().invoke(app, shlex.split(line.partition(" > ")[0]), catch_exceptions=False)
    assert result.exit_code == 0, line
    return result.stdout


def test_the_commands_run(small_kb, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KG_HOME", str(small_kb.path))
    monkeypatch.setattr("webbrowser.open", lambda url: True)
    Path("synsets.txt").write_text("n07749582\n")
    commands = re.findall(r"^(?:\| `)?kg ([^`\n]+)", PAGE, re.M)
    assert len(commands) >= 12
    for line in commands:
        if not re.search("--by|--fact|UsedFor", line):  # The miniature has no groups and no facts.
            run(line)


def test_the_imagenet_recipe(measured, server, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("KG_HOME", str(server.path))
    more = """MATCH (lemon:Concept {text: 'lemon'}) CREATE (:Relation {name: 'hasMaterial', type: 'HAS_MATERIAL'}),
        (lemon)-[:MADE_OF {relation: 'MadeOf', head_synset: '07749582-n'}]->(:Concept {text: 'pulp'})"""
    measured.cypher(more, write=True)
    Path("synsets.txt").write_text("n07749582 lemon\nn07747055\n")
    lines = re.findall(r"^kg (.*synsets.txt.*)", PAGE, re.M)
    sizes, properties = (csv.DictReader(run(line).splitlines(), delimiter="\t") for line in lines)
    assert [(row["length_m"], row["mass_kg"]) for row in sizes] == [("0.08", "0.1"), ("", "")]
    assert [(row["query"], row["adjective"]) for row in properties] == [
        ("n07749582", "yellow"),
        ("n07749582", "make lemonade"),
        ("n07749582", "pulp"),
        ("n07747055", "round"),
    ]


def test_the_python_runs(small_kb, monkeypatch, capsys):
    monkeypatch.setenv("KG_HOME", str(small_kb.path))
    for code in re.findall(r"```python\n(.*?)```", PAGE, re.S):
        exec(code, {})
    assert re.search(r"lemon#n#1 \[.*'yellow'", capsys.readouterr().out)
