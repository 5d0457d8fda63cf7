"""What is done while a private server is down: import, clone, dump and restore."""

import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from cypher.errors import StoreError
from cypher.store.bulk import Bulk
from cypher.store.draft import Drafts
from cypher.store.manifest import manifests
from kg.common.output import new_file
from kg.server import jvm
from kg.server.server import TRIAL, Server
from loaders.support.progress import progress, stage

IMPORT_STEPS = 80  # The importer prints a percentage for each twentieth of its four phases.
FILES = ["databases/neo4j", "transactions/neo4j"]  # of a database, under a server's `data`


def create(server: Server, load: Callable[[Drafts], None]) -> None:
    """Give a server without a database the one that `load` drafts. That is far faster than transactions."""
    with _trial(server) as trial:
        arguments = _files(trial.folder, load)
        with stage("Importing into Neo4j"):
            _import(trial.folder, arguments)
        server.adopt(trial)


def _files(folder: Path, load: Callable[[Drafts], None]) -> list[str]:
    load((bulk := Bulk(folder)).draft)
    return bulk.finish()


def _import(folder: Path, arguments: list[str]) -> None:
    log = folder / "import.log"
    with log.open("wb") as output, log.open("rb") as lines, progress("importing", IMPORT_STEPS) as advance:
        jvm.admin(
            folder,
            *("database", "import", "full", "neo4j", *arguments),
            stdout=output,
            each_second=lambda: advance(lines.read().count(b"%")),
        )


def save(server: Server, folder: Path) -> None:
    """Move a server's database, but not its users, into a folder from which `clone` can start others."""
    with server.stopped():
        for name in FILES:
            (folder / name).parent.mkdir()
            shutil.move(server.folder / "data" / name, folder / name)


def clone(server: Server, folder: Path) -> None:
    """Give a server without a database a copy of the one that `save` has put into `folder`."""
    with _trial(server) as trial:
        for name in FILES:
            shutil.copytree(folder / name, trial.folder / "data" / name)
        server.adopt(trial)


def dump(server: Server, file: Path) -> None:
    """Write the database as one file, whole or not at all. It quotes the corpus, so only its owner may read it."""
    was_running = server.process()
    with new_file(file) as new, new.open("wb") as output:
        new.chmod(0o600)
        server.connect().close()  # After a crash, only a start makes the store fit to dump.
        with server.stopped():
            jvm.admin(server.folder, "database", "dump", "neo4j", "--to-stdout", stdout=output)
    file.chmod(0o600)  # The file that it replaced may have lent it a wider mode.
    if was_running:
        server.connect().close()


def restore(server: Server, file: Path) -> None:
    """Replace the database with a dump's, once a trial server has shown that it holds a knowledge base."""
    try:
        with _trial(server) as trial, file.open("rb") as content:
            jvm.admin(trial.folder, "database", "load", "neo4j", "--from-stdin", stdin=content)
            with trial.connect() as graph:
                if not manifests(graph):
                    raise StoreError("It holds no knowledge base.")
            server.adopt(trial)
    except StoreError as error:
        raise StoreError(f"Cannot restore {file}, and nothing has changed. {error}") from error


@contextmanager
def _trial(server: Server) -> Iterator[Server]:
    """A server beside this one, with its password. Its folder is new, as a killed kg's tool may still be writing."""
    server.discard_trials()
    trial = Server(Path(tempfile.mkdtemp(prefix=TRIAL, dir=server.folder.parent)))
    try:
        with trial.stopped():
            if server.password_file.exists():
                shutil.copy(server.password_file, trial.password_file)
        yield trial
    finally:
        server.discard_trials()
