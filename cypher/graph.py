"""A connection to the graph: Cypher in, plain rows out."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, Self, TypeVar

import neo4j
from neo4j.exceptions import AuthError, DriverError, Neo4jError

from cypher.errors import InputError, PanicError, StoreError
from cypher.queries import query

T = TypeVar("T")
Row = dict[str, Any]

READ_ATTEMPTS = 5


class Republished(StoreError):
    """What was read may be from two builds."""


class Graph:
    """One database of a Neo4j server. Closing it closes the driver."""

    def __init__(self, driver: neo4j.Driver, database: str | None = None) -> None:
        self.driver = driver
        self.database = database
        self.claim: neo4j.Transaction | None = None  # Open for as long as this is the sole writer.
        self.revisions: dict[str, str] = {}  # Of each part, when they were last looked at.

    @classmethod
    def connect(cls, uri: str, user: str, password: str | None, database: str | None = None) -> Self:
        try:
            driver = neo4j.GraphDatabase.driver(
                uri,
                auth=(user, password) if password else None,
                connection_timeout=10,
                liveness_check_timeout=2,  # An idle connection may have outlived its server.
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except (DriverError, ValueError):  # The driver's message would repeat a password in the URI.
            raise InputError("NEO4J_URI must look like neo4j://host:7687, with no login or path.") from None
        return cls(driver, database)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with store_errors():
            self.driver.close()

    def rows(self, text: str, /, **params: Any) -> list[Row]:
        """The rows of a read-only query."""
        with self.session() as session:
            return list(as_rows(session.run(text, params)))

    def run(self, text: str, params: Mapping[str, Any] | None = None, write: bool = False) -> list[Row]:
        """The rows of a statement that may write, with nodes and edges as plain values."""
        with self.session(write) as session:
            return session.run(text, dict(params or {})).data()

    def consistent(self, read: Callable[[], T]) -> T:
        """What `read` returns from one build alone. It runs again if a build was published meanwhile."""
        for _ in range(READ_ATTEMPTS):
            with suppress(Republished), self.one_build():
                return read()
        raise StoreError("The knowledge base kept changing while it was read. Try again after the build.")

    @contextmanager
    def one_build(self) -> Iterator[None]:
        """Raise `Republished` at the end unless the block saw only the build in `revisions`.

        A revision never comes back. So the last look stands for a first one, which saves a round trip.
        """
        before = self.revisions or self._look()
        try:
            yield
        except Exception:  # A mix of two builds can break a reader in any way.
            if self._look() == before:
                raise
        else:
            if self._look() == before:
                return
        raise Republished("A build was published during this query, so its rows may mix two builds. Run it again.")

    def _look(self) -> dict[str, str]:
        """Each part's revision, at a moment when no commit is half applied.

        Neo4j shows a large commit to readers piece by piece. So a writer raises `switching` before it
        commits, and holds the manifest's lock until the commit is whole. See `Revision`.
        """
        builds = self.rows(query("store/revisions"))
        if any(build["switching"] for build in builds):
            with self.session(write=True) as session:
                waiting = session.begin_transaction()  # Never committed.
                waiting.run(query("store/await_commit")).consume()
                builds = waiting.run(query("store/revisions")).data()
        revisions = self.revisions = {build["part"]: build["revision"] for build in builds}
        return revisions

    @contextmanager
    def session(self, write: bool = False, fetch_size: int = -1) -> Iterator[neo4j.Session]:
        """A driver session whose failures are `StoreError`s."""
        with (
            store_errors(),
            self.driver.session(
                database=self.database,
                default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
                fetch_size=fetch_size,
                bookmark_manager=self.driver.execute_query_bookmark_manager,
            ) as session,
        ):
            yield session


def as_rows(result: neo4j.Result) -> Iterator[Row]:
    """Unlike `Record.data`, this does not walk through long lists."""
    keys = result.keys()
    return (dict(zip(keys, tuple.__iter__(record), strict=True)) for record in result)


@contextmanager
def store_errors() -> Iterator[None]:
    """Turn the driver's failures into messages."""
    try:
        yield
    except BufferError as error:  # The driver's failure to close a connection after Ctrl-C during a read.
        if _interrupted(error):
            raise KeyboardInterrupt from None
        raise
    except AuthError as error:
        raise StoreError(
            "Neo4j refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD or, "
            "for the private server, the file neo4j/password in the knowledge base."
        ) from error
    except Neo4jError as error:
        kind = PanicError if "needs to be restarted" in error.message else StoreError  # Its code is a general one.
        raise kind(f"Neo4j failed: {error.message}") from error
    except DriverError as error:
        cause = str(error).partition("\n")[0]
        raise StoreError(
            f"No connection to Neo4j: {cause} The last complete build is safe. Run the command again."
        ) from error


def _interrupted(error: BaseException | None) -> bool:
    return error is not None and (isinstance(error, KeyboardInterrupt) or _interrupted(error.__context__))
