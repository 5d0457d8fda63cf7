"""How the command line behaves as a whole."""

import os
import re
import shlex
import signal
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from kg.cli import app

KG = [sys.executable, "-m", "kg"]
MANY_ROWS = ["cypher", "UNWIND range(1, 10000000) AS n RETURN n", "--format", "tsv"]


def commands(command=None, path=()):
    command = command or typer.main.get_command(app)
    if not hasattr(command, "commands"):
        return {" ".join(path): command}
    return {k: v for name, each in command.commands.items() for k, v in commands(each, (*path, name)).items()}


def run(*arguments, **options):
    return subprocess.run([*KG, *map(str, arguments)], capture_output=True, text=True, **options)


@pytest.mark.parametrize(("name", "command"), commands().items(), ids=list(commands()))
def test_every_command_has_help_and_an_example_with_real_options(name, command):
    assert command.help
    assert [param.name for param in command.params if not param.help] == []
    examples = re.findall(rf"(?m)^\s*(?:Examples?:\s+)?kg {name}\b(.*)", f"{command.help}\n{command.epilog}")
    assert examples
    options = {option for param in command.params for option in (*param.opts, *param.secondary_opts)}
    for example in examples:
        words = shlex.split(re.split(r" [|>&]", example)[0])
        assert {word for word in words if re.match(r"--?[a-z]", word)} <= options
    assert "Example" in CliRunner().invoke(app, [*name.split(), "--help"]).stdout


def test_help_lists_every_command_and_imports_nothing_heavy():
    done = run("--help", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert set(re.findall(r"^  (\w+)  ", done.stdout, re.M)) == {name.split()[0] for name in commands()}
    assert "\x1b" not in done.stdout
    assert not re.findall(r"\| +(neo4j|numpy|polars|rich|scipy|nltk)$", done.stderr, re.M)


def test_show_imports_nothing_heavy(small_kb):
    done = run("show", "geese", "--kb", small_kb.path, env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    assert "goose#n#1" in done.stdout
    assert "\x1b" not in done.stdout
    assert not re.findall(r"\| +(numpy|polars|pyarrow|scipy|nltk|networkx|lxml)\.", done.stderr)


def test_version_and_completion():
    assert run("--version").stdout == f"kg {version('kg')}\n"
    shell = {"_KG_COMPLETE": "complete_bash", "COMP_WORDS": "kg sh", "COMP_CWORD": "1"}
    assert run(env=os.environ | shell).stdout.split() == ["show"]


def test_a_scan_names_a_few_files_of_each_format(tmp_path):
    for number in range(20):
        (tmp_path / f"{number}.txt").write_text("Red apples.")
    (tmp_path / "b.tsv").write_text("red apples\t40\n")
    lines = run("scan", tmp_path).stderr.splitlines()
    assert {"Scanning b.tsv as n-grams", "Scanned 17 more files as text"} < set(lines)
    assert len(lines) == 6


def test_exit_codes(tmp_path):
    missing = run("show", "lemon", "--kb", tmp_path / "no\x1b[2Jne")
    assert (missing.returncode, missing.stdout) == (1, "")
    assert re.fullmatch(r"kg: There is no knowledge base [^\x1b\n]*\n", missing.stderr)
    assert run("shwo").returncode == 2


@pytest.mark.parametrize(("stop", "code"), [("close", 141), ("interrupt", 130)])
def test_a_closed_pipe_and_ctrl_c_end_quietly(server, stop, code):
    with subprocess.Popen(
        [*KG, *MANY_ROWS, "--kb", server.path],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    ) as process:
        assert process.stdout.readline() == b"n\n"
        if stop == "close":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", code)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="Needs Linux's /dev/full")
def test_a_full_disk_is_a_message(server):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run(
            [*KG, "cypher", "RETURN 1", "--kb", server.path], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert (done.returncode, done.stderr) == (1, "kg: No space left on device.\n")
