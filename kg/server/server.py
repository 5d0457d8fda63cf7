"""Starting and stopping the Neo4j server that lives in one folder."""

import json
import logging
import re
import secrets
import shutil
import socket
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import monotonic, sleep

import psutil
from filelock import FileLock

from cypher.errors import StoreError
from cypher.graph import Graph
from kg.server import browser, disk, jvm, memory, process
from loaders.support.atomic import write_whole

log = logging.getLogger(__name__)

USER = "neo4j"
HOST = "127.0.0.1"
TRIAL = ".trial-"  # begins the folder of a server that tries a new database
LAUNCHES = 3  # Another program may take a port between our check and the server's bind.
PATIENCE = 600  # Seconds for a start, which may have to replay a large transaction.


@dataclass(frozen=True)
class Server:
    """A private server. `folder` is its Neo4j home, which only the user can read."""

    folder: Path

    @property
    def password_file(self) -> Path:
        return self.folder / "password"

    @property
    def bolt_url(self) -> str:
        return f"bolt://{HOST}:{self._ports()['bolt']}"

    @property
    def http_url(self) -> str:
        return f"http://{HOST}:{self._ports()['http']}"

    def has_database(self) -> bool:
        return any((self.folder / name).exists() for name in ("data", "data.old"))

    def process(self) -> psutil.Process | None:
        """The server's process, if it runs."""
        return process.find(self.folder)

    def connect(self) -> Graph:
        """Connect, after starting the server if it is not running."""
        with self._lock():
            for _ in range(LAUNCHES):
                if self._ready(self.process() or self._launch()):
                    return Graph.connect(self.bolt_url, USER, self.password_file.read_text())
            raise StoreError(f"Neo4j did not start: {self._last_error()} See {self.folder / 'logs'}.")

    def start(self) -> None:
        """Let the server start, without waiting until it answers."""
        with self._lock():
            if not self.process():
                self._launch()

    def stop(self, gently: bool = True) -> None:
        with self._lock():
            self._end(gently)

    def discard_trials(self) -> None:
        """Stop and delete the trial servers beside this one. The caller holds the knowledge base's lock."""
        for folder in self.folder.parent.glob(f"{TRIAL}*"):
            Server(folder).stop()
            shutil.rmtree(folder, ignore_errors=True)

    def adopt(self, other: "Server") -> None:
        """Take another server's database, and its password if it has one, in place of this one's."""
        with other.stopped(), self.stopped():
            data, old = self.folder / "data", self.folder / "data.old"
            if other.password_file.exists():
                other.password_file.replace(self.password_file)
            shutil.rmtree(old, ignore_errors=True)
            if data.exists():
                data.rename(old)
            (other.folder / "data").rename(data)
            shutil.rmtree(old, ignore_errors=True)

    @contextmanager
    def stopped(self) -> Iterator[None]:
        """Stop the server, and let nobody start it until the block ends."""
        with self._lock():
            self._end()
            self._configure()
            yield

    def _end(self, gently: bool = True) -> None:
        process.kill_strays(self.folder)
        if running := self.process():
            process.end(running, gently=gently and not disk.is_full(self.folder))

    @contextmanager
    def _lock(self) -> Iterator[None]:
        try:
            self.folder.mkdir(0o700, exist_ok=True)
            self.folder.chmod(0o700)
            with FileLock(self.folder / "server.lock"):
                yield
        except OSError as error:
            raise StoreError(f"Cannot use {error.filename or self.folder}: {error.strerror}.") from error

    def _launch(self) -> psutil.Process:
        process.kill_strays(self.folder)
        disk.manage_reserve(self.folder)
        disk.require_room(self.folder)
        self._choose_ports()
        heap = memory.java_options(self._configure())
        if not (self.folder / "data/databases/system").exists():
            self._set_password()
        log.info("Starting Neo4j")
        with (self.folder / "logs/console.log").open("wb") as output:
            return jvm.launch(self.folder, [*heap, process.mark_launch(self.folder)], output)

    def _ready(self, server: psutil.Process) -> bool:
        """Wait until the server listens on its ports, which it opens last. False if it exits first."""
        deadline = monotonic() + PATIENCE
        while process.alive(server):
            if process.ports(server) >= set(self._ports().values()):
                return True
            if disk.is_full(self.folder):
                self._end()
            elif monotonic() > deadline:
                raise StoreError(f"Neo4j does not answer. See {self.folder / 'logs'}, then run `kg db stop`.")
            sleep(0.1)
        return False

    def _ports(self) -> dict[str, int]:
        file = self.folder / "ports.json"
        return dict(json.loads(file.read_text())) if file.exists() else {"bolt": 0, "http": 0}

    def _choose_ports(self) -> None:
        """Keep the last ports where they are free, because Browser keeps favourites for each address."""
        ports = self._ports()
        with ExitStack() as held:
            for name, port in ports.items():
                try:
                    listener = socket.create_server((HOST, port))
                except OSError:
                    listener = socket.create_server((HOST, 0))
                ports[name] = held.enter_context(listener).getsockname()[1]
        _write(self.folder / "ports.json", json.dumps(ports))

    def _configure(self) -> dict[str, str]:
        """Lay out the folder and write Neo4j's settings, which are also returned."""
        for name in ("conf", "import", "logs", "web"):  # Neo4j serves Browser only if `web` exists.
            (self.folder / name).mkdir(exist_ok=True)
        if not (data := self.folder / "data").exists() and (old := self.folder / "data.old").exists():
            old.rename(data)  # `adopt` was interrupted between its two renames.
        lines = Path(__file__).with_name("neo4j.conf").read_text().splitlines()
        for name, port in self._ports().items():
            lines += [f"server.{name}.{kind}_address={HOST}:{port}" for kind in ("listen", "advertised")]
        lines.append(f"browser.post_connect_cmd=guide {self.http_url}/{browser.GUIDE}")
        if (own := self.folder / "conf/user.conf").exists():
            lines += own.read_text("utf-8-sig").splitlines()
        last_of_each = {line.partition("=")[0].strip(): line for line in lines}
        _write(self.folder / "conf/neo4j.conf", "\n".join(last_of_each.values()) + "\n")
        return {name: line.partition("=")[2] for name, line in last_of_each.items()}

    def _set_password(self) -> None:
        if not self.password_file.exists():
            _write(self.password_file, secrets.token_hex(16))
        jvm.admin(self.folder, "dbms", "set-initial-password", self.password_file.read_text())

    def _last_error(self) -> str:
        output = (self.folder / "logs/console.log").read_text("utf-8", "replace").strip()
        causes = re.findall(r"(?:ERROR|Exception:) (.+)", output)
        return str(causes[-1]) if causes else output[-500:]


def _write(file: Path, text: str) -> None:
    """Replace a private file, whole or not at all. A full disk does not matter if it is unchanged."""
    if not file.exists() or file.read_text("utf-8") != text:
        write_whole(file, text.encode(), 0o600)
