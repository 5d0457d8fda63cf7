"""One writer at a time, on the private server and through NEO4J_URI, with real kills."""

import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import psutil
import pytest

from cypher.errors import InputError, StoreError
from cypher.store.manifest import manifests
from kg.home import Home

# Publishes generation argv[2], and first waits for a line on stdin at the step named argv[3].
WRITER = """
import sys
import polars as pl
from cypher.store.draft import Layer
from cypher.store.revision import Revision
from kg.home import Home

def step(name):
    if name == sys.argv[3]:
        print(name, flush=True)
        input()

def switching(self, flag, original=Revision._switching):
    step(None if flag else "committed")
    original(self, flag)
    step("switching" if flag else None)

Revision._switching = switching
generation, word = int(sys.argv[2]), ("Word", "id")
ids = [f"{generation}-{i}" for i in range(50)]
with Home.locate(sys.argv[1]).writing() as graph, Revision(graph, "part") as revision:
    revision.nodes(*word, pl.DataFrame({"id": ids, "generation": generation}))
    step("nodes")
    revision.edges(Layer(("RELATED",), word, word), pl.DataFrame({"source": ids, "target": ids[::-1]}))
    step("edges")
    revision.publish({"generation": generation})
"""


def command(home, generation, step):
    return [sys.executable, "-c", WRITER, str(home.path), str(generation), step]


def write(home, generation):
    subprocess.run(command(home, generation, "none"), check=True)


@contextmanager
def paused(home, generation, step):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(command(home, generation, step), text=True, **pipes) as writer:
        try:
            assert writer.stdout.readline().strip() == step, writer.stderr.read()
            yield writer
        finally:
            writer.kill()


def published(home):
    """The generation that the store holds, after checking that it holds all of it and nothing else."""
    with home.connect() as graph:
        count = "MATCH (n:Word) RETURN n.generation AS generation, count(*) AS n, sum(COUNT { (n)-->() }) AS m"
        part, rows = graph.consistent(lambda: (manifests(graph)["part"], graph.rows(count)))
    assert rows == [{**part.details, "n": 50, "m": 50}]
    return part.details["generation"]


@pytest.fixture
def remote(server, empty_graph, monkeypatch, tmp_path):
    """A home whose graph is on the test server, as if that were the user's own."""
    monkeypatch.setenv("NEO4J_URI", server.server.bolt_url)
    monkeypatch.setenv("NEO4J_PASSWORD", server.server.password_file.read_text())
    return Home.locate(tmp_path / "remote")


def test_a_killed_build_leaves_the_last_one_whole_and_no_lock(server, empty_graph):
    with paused(server, 1, "edges"):
        pass
    assert manifests(empty_graph) == {}
    write(server, 1)
    for step, how, left in [
        ("nodes", signal.SIGKILL, 1),
        ("edges", signal.SIGINT, 1),
        ("switching", signal.SIGKILL, 1),
        ("committed", signal.SIGKILL, 2),
    ]:
        with paused(server, 2, step) as writer:
            writer.send_signal(how)
            writer.communicate(timeout=60)
        assert published(server) == left
    write(server, 3)
    assert published(server) == 3


def test_a_second_writer_is_refused(server, empty_graph):
    with paused(server, 1, "nodes"), pytest.raises(StoreError, match="Another kg is writing"):
        server.writing().__enter__()


def test_a_second_writer_from_another_folder_is_refused_until_the_first_dies(remote, tmp_path):
    other = Home.locate(tmp_path / "other")
    with paused(remote, 1, "nodes"), pytest.raises(StoreError, match=r"Another kg, at 127\.0\.0\.1"):
        other.writing().__enter__()
    write(other, 2)
    assert published(remote) == 2
    assert not remote.server.folder.exists()


def test_a_writer_that_has_lost_its_claim_does_not_publish(server, empty_graph):
    write(server, 1)
    with paused(server, 2, "edges") as writer:
        [claim] = empty_graph.rows("SHOW TRANSACTIONS YIELD * WHERE metaData.kg = 'claim' RETURN transactionId")
        empty_graph.run("TERMINATE TRANSACTION $transactionId", claim, write=True)
        assert "StoreError" in writer.communicate("\n")[1]
    assert published(server) == 1


def test_a_build_survives_the_death_of_neo4j_and_a_write_that_the_disk_refuses(tmp_path):
    home = Home.locate(tmp_path)
    try:
        write(home, 1)
        for harm, message in [
            (lambda java: java.kill(), "No connection to Neo4j"),
            (lambda java: java.rlimit(psutil.RLIMIT_FSIZE, (1, 1)), "Neo4j failed"),
        ]:
            with paused(home, 2, "edges") as writer:
                harm(home.server.process())
                assert message in writer.communicate("\n")[1].splitlines()[-1]
            assert published(home) == 1
        write(home, 2)
        assert published(home) == 2
    finally:
        home.server.stop()


@pytest.mark.parametrize("data", ["(:Customer {name: 'x'})", "(:Build {number: 7, format: 'zip'})"])
def test_a_database_with_other_data_is_refused_untouched(remote, empty_graph, data):
    empty_graph.run(f"CREATE {data}", write=True)
    before = empty_graph.run("MATCH (n) RETURN n")
    with pytest.raises(StoreError, match="did not write"):
        remote.writing().__enter__()
    assert empty_graph.run("MATCH (n) RETURN n") == before


def test_wrong_connection_settings_get_a_message_without_the_password(remote, monkeypatch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        for name, value, error, message in [
            ("NEO4J_DATABASE", "absent", StoreError, "absent"),
            ("NEO4J_PASSWORD", "hunter2", StoreError, "refused the login"),
            ("NEO4J_URI", f"bolt://{address}", StoreError, "No connection"),
            ("NEO4J_URI", f"bolt://neo4j:hunter2@{address}", InputError, "must look like"),
        ]:
            with monkeypatch.context() as patch, pytest.raises(error, match=message) as caught:
                patch.setenv(name, value)
                remote.connect()
            assert "hunter2" not in str(caught.value)
