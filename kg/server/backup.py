"""A private server's database as one file, in the format of `neo4j-admin database dump`."""

import shutil
from pathlib import Path

from cypher.errors import InputError, StoreError
from cypher.manifest import manifests
from kg.server import jvm
from kg.server.server import Server


def dump(server: Server, file: Path) -> None:
    """Write the dump, whole or not at all. The server is down meanwhile."""
    draft = file.with_name(f".{file.name}.partial")
    was_running = server.process()
    try:
        with draft.open("wb") as output:
            server.connect().close()  # After a crash, only a start makes the store fit to dump.
            with server.stopped():
                jvm.admin(server.folder, "database", "dump", "neo4j", "--to-stdout", stdout=output)
        draft.replace(file)
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from error
    finally:
        draft.unlink(missing_ok=True)
    if was_running:
        server.connect().close()


def restore(server: Server, file: Path) -> None:
    """Replace the database with a dump's, once a trial server has shown that it holds a knowledge base."""
    trial = Server(server.folder.with_name("restoring"))
    _discard(trial)
    try:
        with trial.stopped(), file.open("rb") as content:
            if server.password_file.exists():
                shutil.copy(server.password_file, trial.password_file)
            jvm.admin(trial.folder, "database", "load", "neo4j", "--from-stdin", stdin=content)
        with trial.connect() as graph:
            if not manifests(graph):
                raise StoreError("It holds no knowledge base.")
        with trial.stopped(), server.stopped():
            data, old = server.folder / "data", server.folder / "data.old"
            trial.password_file.replace(server.password_file)
            shutil.rmtree(old, ignore_errors=True)
            if data.exists():
                data.rename(old)
            (trial.folder / "data").rename(data)
            shutil.rmtree(old, ignore_errors=True)
    except StoreError as error:
        raise StoreError(f"Cannot restore {file}, and nothing has changed. {error}") from error
    finally:
        _discard(trial)


def _discard(trial: Server) -> None:
    if trial.folder.exists():
        trial.stop()
        shutil.rmtree(trial.folder)
