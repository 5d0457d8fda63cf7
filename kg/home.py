"""A knowledge base's folder, and the way to its graph: on its private server, or at `NEO4J_URI`."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock, Timeout

from cypher.errors import PanicError, StoreError
from cypher.graph import Graph
from cypher.store.manifest import FORMAT, manifests
from cypher.store.version import require_supported
from cypher.store.writer import refuse_foreign_data, sole_writer
from kg.server import disk, memory
from kg.server.server import USER, Server
from loaders.corpus.reading import KB_MARKER

LITTER = {".DS_Store", "Thumbs.db", "lost+found"}  # What a system leaves in a folder that is empty.


@dataclass(frozen=True)
class Home:
    """The folder of one knowledge base."""

    path: Path

    @classmethod
    def locate(cls, kb: Path | None = None) -> Self:
        """The home in `kb`, else in `$KG_HOME`, else in `./kb`. It need not exist."""
        return cls(Path(kb or os.environ.get("KG_HOME") or "kb").expanduser().resolve())

    @property
    def checkpoints(self) -> Path:
        """The folder for caches that speed up the next build and can be deleted. `writing` makes it."""
        return self.path / "checkpoints"

    @property
    def uri(self) -> str | None:
        """The address of the user's own server, if the graph lives there."""
        return os.environ.get("NEO4J_URI") or None

    @property
    def server(self) -> Server:
        return Server(self.path.resolve() / "neo4j")

    def require(self, database: bool = False) -> None:
        """Fail unless the folder is a knowledge base's, or even has a database."""
        if not os.access(self.path / KB_MARKER, os.F_OK) or (database and not self.server.has_database()):
            raise StoreError(
                f"There is no knowledge base in {self.path} yet. Make one with `kg build`, or name one with --kb."
            )

    def connect(self) -> Graph:
        """The graph, for the caller to close. The private server starts if it is not running."""
        if not self.uri:
            self.require(database=True)
        return self._connect()

    @contextmanager
    def writing(self, first: Callable[[Server], None] | None = None) -> Iterator[Graph]:
        """The graph with its schema, which no other `kg` writes to meanwhile. See `reserved` for `first`."""
        with self.reserved(first) as graph, sole_writer(graph):
            yield graph

    @contextmanager
    def reserved(self, first: Callable[[Server], None] | None = None) -> Iterator[Graph]:
        """The graph, with the folder locked but the database not yet claimed by `sole_writer`.

        Long work belongs here, because hosted servers end a claim that is idle for an hour.
        A private server that has no database yet gets one from `first`.
        """
        with self.locked():
            if first and not self.uri and not self.server.has_database():
                first(self.server)
            with self._connect() as graph:
                if self.uri:
                    refuse_foreign_data(graph)
                yield graph
            if not self.uri and (process := self.server.process()):
                memory.give_back(process)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Create the folder, and keep other writers out of it. The lock dies with its process."""
        self._create()
        try:
            lock = FileLock(self.path / "write.lock").acquire(timeout=0)
        except Timeout:
            raise StoreError(f"Another kg is writing to {self.path}. Wait for it, or stop it.") from None
        except OSError as error:
            raise StoreError(f"Cannot write to {self.path}: {error.strerror}.") from error
        with lock:
            try:
                yield
            except (StoreError, OSError):
                disk.require_room(self.checkpoints)  # Neo4j's own message would not name that cause.
                raise

    def _connect(self) -> Graph:
        if self.uri:
            user, password = os.environ.get("NEO4J_USERNAME") or USER, os.environ.get("NEO4J_PASSWORD")
            graph = Graph.connect(self.uri, user, password, os.environ.get("NEO4J_DATABASE") or None)
            return _checked(graph, users_own=True)
        try:
            return _checked(self.server.connect())
        except PanicError:
            self.server.stop(gently=False)  # It can write nothing more, and a shutdown would hang.
            return _checked(self.server.connect())

    def _create(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            names = {entry.name for entry in self.path.iterdir()} - LITTER
            if KB_MARKER not in names:
                if names:
                    raise StoreError(
                        f"{self.path} holds other files and is no knowledge base. Name a new or empty folder with --kb."
                    )
                (self.path / KB_MARKER).touch()
            self.checkpoints.mkdir(exist_ok=True)
        except OSError as error:
            raise StoreError(f"Cannot make a knowledge base in {self.path}: {error.strerror}.") from error


def _checked(graph: Graph, users_own: bool = False) -> Graph:
    """The graph in the current format, unless its server does not answer or is too old, or its format is newer."""
    with ExitStack() as on_failure:
        on_failure.enter_context(graph)
        if users_own:
            require_supported(graph)
        if any(part.format < FORMAT for part in manifests(graph).values()):
            from kg.migrations import migrate  # Slow to import, and seldom needed.

            migrate(graph)
        on_failure.pop_all()
    return graph
