import ipaddress
import json
import shutil
import socket
import subprocess
import sys
from http.client import HTTPConnection
from types import SimpleNamespace
from urllib.parse import urlsplit

import psutil
import pytest

from cypher.errors import StoreError
from cypher.graph import Graph
from cypher.store.revision import Revision
from kg.home import Home
from kg.server import disk, memory, process, tools
from kg.server.server import TRIAL, Server


def db(home, *arguments, status=0):
    """Run `kg db`, and return what it printed."""
    command = [sys.executable, "-c", "from kg.cli import main; main()", "db", *arguments, "--kb", home.path]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    assert "Traceback" not in done.stderr
    return done.stderr if status else done.stdout


def get(server, path):
    connection = HTTPConnection(urlsplit(server.http_url).netloc)
    connection.request("GET", path)
    return connection.getresponse()


@pytest.fixture
def home(tmp_path):
    home = Home.locate(tmp_path / "a kb, née 100%")
    yield home
    if home.server.folder.exists():
        home.server.stop()


def test_the_home_is_the_option_else_the_variable_else_kb(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Home.locate(None).path == tmp_path / "kb"
    monkeypatch.setenv("KG_HOME", "there")
    assert Home.locate(None).path == tmp_path / "there"
    assert Home.locate(tmp_path / "here").path == tmp_path / "here"


def test_reading_a_missing_knowledge_base_makes_no_folder(home):
    with pytest.raises(StoreError, match="no knowledge base"):
        home.connect()
    for command in ("status", "stop"):
        assert "kg build" in db(home, command, status=1)
    assert not home.path.exists()


def test_a_folder_that_is_not_ours_is_left_alone(tmp_path):
    (tmp_path / "thesis.tex").write_text("years of work")
    with pytest.raises(StoreError, match="holds other files"):
        Home.locate(tmp_path).writing().__enter__()
    with pytest.raises(StoreError, match="Cannot make"):
        Home.locate(tmp_path / "thesis.tex").writing().__enter__()
    assert [file.name for file in tmp_path.iterdir()] == ["thesis.tex"]


def test_connecting_imports_no_heavy_library(server):
    script = f"import sys, kg.home; kg.home.Home.locate({str(server.path)!r}).connect(); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"neo4j", "polars", "scipy", "rattler", "nltk"} & set(modules) == {"neo4j"}


def test_the_server_has_loopback_sockets_only(server):
    sockets = server.server.process().net_connections("inet")
    assert sum(each.status == psutil.CONN_LISTEN for each in sockets) == 2
    for each in sockets:
        assert each.type == socket.SOCK_STREAM
        for end in filter(None, (each.laddr, each.raddr)):
            assert ipaddress.ip_address(end.ip.removeprefix("::ffff:")).is_loopback


def test_the_server_needs_its_password_which_shows_nowhere(server):
    private = server.server
    with Graph.connect(private.bolt_url, "neo4j", None) as graph, pytest.raises(StoreError, match="login"):
        graph.rows("RETURN 1")
    assert get(private, "/db/neo4j/tx").status == 401
    password = private.password_file.read_text()
    assert private.password_file.stat().st_mode & 0o077 == private.folder.stat().st_mode & 0o077 == 0
    assert password not in str([private.process().cmdline(), private.process().environ(), db(server, "status")])
    files = [file for file in private.folder.rglob("*") if file.is_file() and "databases" not in file.parts]
    assert [file for file in files if password.encode() in file.read_bytes()] == [private.password_file]


def test_browser_is_served_and_may_call_nothing_outside(server):
    if not tools.browser_jars():
        pytest.skip("Maven could not get Neo4j Browser")
    page = get(server.server, "/browser/")
    assert b"Neo4j Browser" in page.read()
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self'")


def test_a_copy_of_the_folder_does_not_take_the_originals_server_for_its_own(server, home):
    shutil.copytree(server.path, home.path, ignore=shutil.ignore_patterns("data"))
    original = server.server.process()
    assert home.server.process() is None
    db(home, "stop")
    assert process.alive(original)


def test_ports_are_kept_unless_taken_and_a_deleted_folders_server_is_ended(home):
    [first] = json.loads(db(home, "start", "--format", "json"))
    assert json.loads(db(home, "start", "--format", "json")) == [first]
    db(home, "stop")
    assert json.loads(db(home, "status", "--format", "json"))[0]["status"] == "stopped"
    with socket.create_server(("127.0.0.1", urlsplit(first["bolt"]).port)):
        [second] = json.loads(db(home, "start", "--format", "json"))
    assert second["bolt"] != first["bolt"]
    assert second["http"] == first["http"]

    stray = psutil.Process(second["pid"])
    shutil.rmtree(home.path)
    with home.locked():
        assert home.server.process() is None
        home.server.stop()
    assert not process.alive(stray)


def test_a_server_that_cannot_start_says_why(home):
    with home.locked(), home.server.stopped():
        pass
    (home.server.folder / "data/databases/system").mkdir(parents=True)
    (home.server.folder / "conf/user.conf").write_text("no.such.setting=1\n")
    assert "no.such.setting" in db(home, "start", status=1)


def test_dump_and_restore_move_a_knowledge_base(server, empty_graph, home, tmp_path):
    with Revision(empty_graph, "part") as revision:
        revision.publish({})
    empty_graph.run("CREATE (:Mine {note: 'kept'})", write=True)
    everything = "MATCH (n) RETURN n ORDER BY n.part"
    before = empty_graph.run(everything)
    file, truncated = tmp_path / "my kb.dump", tmp_path / "truncated.dump"
    with server.locked():
        assert "Another kg" in db(server, "dump", file, status=1)
    db(server, "dump", file)
    assert server.server.process()
    assert file.stat().st_mode & 0o077 == 0
    assert "--yes" in db(server, "dump", file, status=1)
    db(home, "restore", file)
    assert "--yes" in db(home, "restore", file, status=1)

    truncated.write_bytes(file.read_bytes()[: file.stat().st_size // 2])
    assert "nothing has changed" in db(home, "restore", truncated, "--yes", status=1)
    (home.server.folder / "data").rename(home.server.folder / "data.old")  # As a killed restore leaves it.
    with home.connect() as graph:
        assert graph.run(everything) == before


def test_stop_ends_the_trial_server_of_a_killed_restore(home):
    with home.locked():
        trial = Server(home.path / f"{TRIAL}killed")
        trial.connect().close()
    try:
        running = trial.process()
        db(home, "stop")
        assert not process.alive(running) and not trial.folder.exists()
    finally:
        process.end(running)


def test_the_heap_leaves_room_for_the_page_cache_and_heeds_its_settings(monkeypatch):
    monkeypatch.setattr(memory.psutil, "virtual_memory", lambda: SimpleNamespace(total=8 << 30))
    assert "-XX:MaxRAMPercentage=60" in memory.java_options({"server.memory.pagecache.size": "1g"})
    settings = {"server.memory.pagecache.size": " 4GiB"}
    assert "-XX:MaxRAMPercentage=40" in memory.java_options(settings)
    assert memory.java_options(settings | {"server.memory.heap.max_size": "400m"})[-1] == "-Xmx409600k"
    with pytest.raises(StoreError, match="no size"):
        memory.java_options(settings | {"server.memory.heap.max_size": "much"})


def test_a_full_disk_is_named_and_the_reserve_is_given_up(home, monkeypatch):
    reserve = home.server.folder / "reserve"
    with home.locked():
        home.server.folder.mkdir()
        disk.manage_reserve(home.server.folder)
    assert reserve.stat().st_size == disk.RESERVE
    monkeypatch.setattr(disk, "FULL", 1 << 60)
    monkeypatch.setattr(disk, "RESERVE", 1 << 60)
    with pytest.raises(StoreError, match=r"The disk of .* is full"):
        home.writing().__enter__()
    assert not reserve.exists()
    with pytest.raises(StoreError, match="is full"), home.locked():
        raise StoreError("Neo4j failed: Could not append transaction")
