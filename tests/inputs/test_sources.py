import glob
import gzip
import logging
import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import polars as pl
import pytest

from cypher.errors import InputError
from loaders.corpus import jobs
from loaders.corpus.formats import pieces
from loaders.corpus.observer import Observer
from loaders.corpus.sources import find_sources


def test_a_file_counts_once_by_any_name(write, pairs, monkeypatch):
    path = write("a.txt", "A red apple.")
    monkeypatch.chdir(folder := path.parent)
    (folder / "link.txt").symlink_to(path)
    (folder / "loop").symlink_to(folder)
    os.link(path, folder / "hard.txt")
    assert pairs(path, "a.txt", "./link.txt", ".", "*.txt", f"file://{path}", "loop/a.txt") == {"apple red": 1}


def test_extras_are_skipped_unless_named(write, pairs, caplog):
    caplog.set_level(logging.INFO)
    readme = write("README.md", "A blue box.")
    write(".git/config", "A blue box.")
    write("deep/er/a::b.txt", "A red apple.")
    assert pairs(readme.parent) == {"apple red": 1}
    assert ".git, README.md" in caplog.text
    assert pairs(readme) == {"box blue": 1}


def test_pictures_office_files_and_knowledge_bases_are_skipped(write, pairs, caplog):
    caplog.set_level(logging.INFO)
    for name in ("cat.JPG", "paper.pdf", "notes.docx", "graph/.kg", "graph/neo4j/data/store"):
        write(name, b"\0\xff")
    folder = write("a.txt", "A red apple.").parent
    assert pairs(folder) == {"apple red": 1}
    assert [line.rpartition(": ")[2] for line in caplog.messages if "Skipped" in line] == [
        "cat.JPG, graph, notes.docx, paper.pdf"
    ]
    assert pairs(f"{glob.escape(str(folder))}/**/*") == {"apple red": 1}


@pytest.mark.parametrize("corpus", ["missing.txt", "*.txt", ".", "", "nonsense://a"])
def test_nothing_to_read(tmp_path, monkeypatch, pairs, corpus):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError):
        pairs(corpus)


def test_only_what_changed_is_scanned_again(write, pairs, tmp_path, caplog):
    caplog.set_level(logging.INFO)
    write("a.txt", "A red apple.")
    folder = write("b.txt", "A red apple.").parent
    assert pairs(folder, checkpoints=tmp_path / "kept") == {"apple red": 2}
    write("b.txt", "A big apple.")
    caplog.clear()
    assert pairs(folder, checkpoints=tmp_path / "kept") == {"apple red": 1, "apple big": 1}
    assert [message for message in caplog.messages if "Scann" in message] == ["Scanning b.txt as text"]


def test_progress_follows_a_file_through_its_stored_bytes(write, small_blocks):
    (source,) = find_sources([write("a.txt.gz", gzip.compress(b"A red apple.\n" * 50_000, compresslevel=0))])
    steps = []
    observer = Observer(steps.append)
    first_pass = [sum(steps) for _ in pieces(source, observer)]
    assert 0.3 < first_pass[len(first_pass) // 2] / source.size < 0.7
    list(pieces(source, observer))  # as when a file is tried again
    assert sum(steps) == source.size


@pytest.fixture
def site(write, monkeypatch):
    """The address of the corpus folder on loopback, and a list of requests to break off, by path."""
    monkeypatch.setattr(jobs, "PAUSE", 0)
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    breaks = []

    class Handler(SimpleHTTPRequestHandler):
        def end_headers(self):
            if self.path.endswith("encoded.txt.gz"):
                self.send_header("Content-Encoding", "gzip")
            super().end_headers()

        def copyfile(self, source, target):
            if broken := self.path in breaks:
                breaks.remove(self.path)
            target.write(source.read(5 if broken else -1))

    folder = write("a.txt", "A red apple.").parent
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{server.server_port}", breaks
        server.shutdown()


def test_urls(site, write, pairs, tmp_path):
    address, _ = site
    write("b.tsv.gz", gzip.compress(b"red apple\t10\n"))
    assert pairs(f"{address}/b.tsv.gz?version=1") == {"apple red": 10}
    assert pairs(f"{address}/*.gz", f"{address}/a.txt") == pairs(f"{address}/") == {"apple red": 11}
    pl.DataFrame({"text": ["A blue box."]}).write_parquet(write("c.parquet", ""))
    assert pairs(f"{address}/c.parquet") == {"box blue": 1}
    for text, expected in [("A red apple.", "apple red"), ("A green apple.", "apple green")]:
        write("a.txt", text)
        assert pairs(f"{address}/a.txt", checkpoints=tmp_path / "kept") == {expected: 1}
    with pytest.raises(InputError, match=r"missing\.txt: no such file"):
        pairs(f"{address}/missing.txt")


def test_a_gz_that_is_served_as_an_encoding(site, write, pairs):
    address, _ = site
    write("encoded.txt.gz", gzip.compress(b"A blue box."))
    assert pairs(f"{address}/encoded.txt.gz") == {"box blue": 1}


def test_a_download_that_breaks_off_is_retried_then_named(site, pairs):
    address, breaks = site
    breaks += ["/a.txt"] * 2
    assert pairs(f"{address}/a.txt") == {"apple red": 1}
    breaks += ["/a.txt"] * 9
    with pytest.raises(InputError, match=r"a\.txt.*cannot be read"):
        pairs(f"{address}/a.txt")
