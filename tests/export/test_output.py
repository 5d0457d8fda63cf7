"""Whole or not at all, from one build, and over nobody else's files."""

import os
import resource
import signal
import subprocess
import sys

import pytest

from cypher.errors import InputError, StoreError
from kg.common.output import new_file
from kg.export import export, formats

# An export that stops after it has written its rows, and before they are moved into place.
HALTING = """
import os, sys, time
from pathlib import Path
from kg.export import export
from kg.home import Home

os.fsync = lambda _: (print(flush=True), time.sleep(600))
export(Home.locate(Path(sys.argv[1])).connect(), *sys.argv[2:])
"""


@pytest.fixture
def graph(empty_graph, steps):
    for write in steps:
        write(empty_graph)
    return empty_graph


def files(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("format", ["tsv", "webchild"])
def test_a_killed_export_leaves_the_old_one_and_the_next_tidies_up(graph, server, steps, tmp_path, format):
    export(graph, format, tmp_path / "out")
    old = files(tmp_path)
    steps[1](graph, score=0.77)
    command = [sys.executable, "-c", HALTING, server.path, format, tmp_path / "out"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            assert process.stdout.readline()
            with pytest.raises(InputError, match="Another kg"):
                export(graph, format, tmp_path / "out")
        finally:
            process.kill()
    assert files(tmp_path).items() > old.items()
    export(graph, format, tmp_path / "out")
    assert files(tmp_path).keys() == old.keys() and files(tmp_path) != old


def test_a_write_that_fails_replaces_nothing(graph, tmp_path):
    """A limit on the size of files fails a write as a full disk does."""
    outputs = {"tsv": "tables", "turtle": "out.ttl.gz", "parquet": "out.parquet", "graphml": "out.zst"}
    (tmp_path / "out.ttl.gz").write_text("old")
    limits, handler = resource.getrlimit(resource.RLIMIT_FSIZE), signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (500, limits[1]))
    try:
        for format, name in outputs.items():
            with pytest.raises(InputError, match="File too large"):
                export(graph, format, tmp_path / name)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)
    assert os.listdir(tmp_path) == ["out.ttl.gz"] and files(tmp_path) == {"out.ttl.gz": b"old"}  # noqa: PTH208


def test_other_files_in_a_folder_stay(graph, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    export(graph, "tsv", tmp_path)
    (tmp_path / "facts.tsv").write_text("head\trelation\ttail\nmy\town\tfacts\n")
    before = files(tmp_path)
    with pytest.raises(InputError, match=r"facts\.tsv is no table that kg exported"):
        export(graph, "tsv", tmp_path)
    with pytest.raises(InputError, match="is a file"):
        export(graph, "tsv", tmp_path / "notes.txt")
    assert files(tmp_path) == before and len(before) == 6


def test_a_link_and_a_private_mode_survive(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    with new_file(link) as path:
        path.write_text("new")
    assert link.is_symlink() and real.read_text() == "new" and real.stat().st_mode & 0o777 == 0o600
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(InputError, match="device"), new_file(tmp_path / "pipe"):
        pass


def test_unfinished_parts_are_passed_over(graph, tmp_path):
    unpublish = "MATCH (b:Build {part: $part}) REMOVE b.revision"
    graph.run(unpublish, {"part": "properties"}, write=True)
    assert export(graph, "tsv", tmp_path) == {"assertions": 0, "facts": 17}
    assert [len(files(tmp_path)[f"{name}.tsv"].splitlines()) for name in ("assertions", "ranges")] == [1, 1]
    graph.run(unpublish, {"part": "facts"}, write=True)
    with pytest.raises(StoreError, match="nothing to export"):
        export(graph, "tsv", tmp_path)
    assert len(files(tmp_path)["facts.tsv"].splitlines()) == 18


def test_a_build_that_lands_meanwhile_starts_the_export_again(graph, steps, tmp_path, monkeypatch):
    write, scores = formats.write_webchild, [0.77]

    def overtaken(rows, file):
        write(rows, file)
        if scores:
            steps[1](graph, score=scores.pop())

    monkeypatch.setattr(formats, "write_webchild", overtaken)
    export(graph, "webchild", tmp_path / "first")
    export(graph, "webchild", tmp_path / "second")
    assert files(tmp_path)["first"] == files(tmp_path)["second"] and b"0.77" in files(tmp_path)["first"]
