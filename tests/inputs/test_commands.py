import json
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import polars as pl
import pytest
import typer
from scipy import sparse
from typer.testing import CliRunner

from cypher.errors import InputError
from kg.cli.propagate import propagate
from kg.cli.scan import scan
from kg.mad import Parameters, mad

app = typer.Typer()
app.command()(scan)
app.command()(propagate)


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False).stdout


def test_scan(write):
    path = write("a.txt", "A blue box. Red apples. The apples are red. Lemons are not sweet.")
    stated = "noun\tadjective\tcount\tnegated\napple\tred\t2\t0\nbox\tblue\t1\t0\n"
    assert run("scan", path, "--format", "tsv") == stated
    assert run("scan", path, "--denied") == stated + "lemon\tsweet\t0\t1\n"
    assert json.loads(run("scan", path, "--format", "json"))[0]["count"] == 2
    assert run("scan", write("a.txt", ""), "--format", "tsv") == "noun\tadjective\tcount\tnegated\n"


def test_ctrl_c_ends_a_scan_in_the_middle_of_a_file():
    program = (
        "import signal, typer, kg.cli.scan as command;"
        "signal.signal(signal.SIGINT, signal.default_int_handler); typer.run(command.scan)"
    )
    with subprocess.Popen([sys.executable, "-c", program, "/dev/stdin"], stdin=subprocess.PIPE, bufsize=0) as child:
        with pytest.raises(BrokenPipeError):
            for megabytes in range(200):
                child.stdin.write(b"Nothing to be seen. " * 50_000)
                if megabytes == 8:
                    child.send_signal(signal.SIGINT)
        assert child.wait() != 0


def test_propagate_reads_files_as_junto_does(write):
    edges = write("edges", 'null\t"\t9\n"\tNaN\t2\n"\tnull\t1\nNaN\tNaN\t3\n')
    seeds = write("seeds", "node,label,score\nnull,b,1\nnull,b,0.2\nstray,a,1\nNaN,a,0.5\n")
    header, *rows = [line.split("\t") for line in run("propagate", edges, seeds, "--mu2", 0.5).splitlines()]
    assert header == ["node", "a", "b", "dummy"]
    assert [row[0] for row in rows] == ["null", "'\"", "NaN"]
    weights = sparse.csr_array([[0, 1, 0], [1, 0, 2], [0, 2, 3]])
    expected = mad(weights, [[0, 1], [0, 0], [0.5, 0]], Parameters(mu2=0.5))
    assert np.allclose(np.array(rows)[:, 1:].astype(float), np.c_[expected.scores, expected.dummy])
    with pytest.raises(InputError, match="Not converged after 1 steps"):
        run("propagate", edges, seeds, "--max-steps", 1)


def test_propagate_agrees_with_junto():
    """`junto/expected.tsv` is Junto's own output for a generated graph, after 400 rounds with our default settings."""
    folder = Path(__file__).with_name("junto")
    output = run("propagate", folder / "edges.tsv", folder / "seeds.tsv")
    ours, junto = (
        pl.read_csv(table, separator="\t").sort("node") for table in (output.encode(), folder / "expected.tsv")
    )
    assert (ours.columns, ours["node"].to_list()) == (junto.columns, junto["node"].to_list())
    assert np.allclose(ours.drop("node"), junto.drop("node"), rtol=0, atol=1e-6)


def test_propagate_prints_no_control_character_of_a_label(write):
    output = run("propagate", write("edges", "a\tb\t1\n"), write("seeds", "a\tx\x1b[31m\t1\n"))
    assert output.splitlines()[0] == "node\tx [31m\tdummy"


@pytest.mark.parametrize(
    ("edges", "seeds", "message"),
    [
        ("a\tb\t1\na\tc\t-1", "a\tL\t1", "edges, line 2: the weight is negative"),
        ("a\tb\t1", "z\tL\t1", "seeds: no seed's node is in an edge"),
        ("a\tb\t1", "a\tdummy\t1", "seeds, line 1: 'dummy' names a column"),
        ("a\tb\t1", "", "seeds: no rows"),
    ],
)
def test_propagate_refuses(write, edges, seeds, message):
    with pytest.raises(InputError, match=message):
        run("propagate", write("edges", edges), write("seeds", seeds))
