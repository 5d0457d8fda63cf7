"""`kg db`: the private server of a knowledge base."""

import logging
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from cypher.errors import InputError
from kg.cli.options import Format, Kb, Yes, confirm, print_rows

if TYPE_CHECKING:
    from kg.home import Home

log = logging.getLogger(__name__)

app = typer.Typer(no_args_is_help=True, help="Start, stop, back up or restore the private Neo4j server.")


@app.command(epilog="Example: kg db start --kb reviews")
def start(kb: Kb = None, format: Format = None) -> None:
    """Start the server, and print its addresses. Other commands start it when they need it."""
    home = _private(kb)
    with home.connect() if home.server.has_database() else home.writing():
        status(kb, format)


@app.command(epilog="Example: kg db stop")
def stop(kb: Kb = None) -> None:
    """Stop the server, unless a build is writing to it."""
    home = _private(kb)
    home.require()
    with home.locked():
        home.server.stop()
        home.server.discard_trials()  # A killed restore leaves one.
    log.info("Neo4j is stopped")


@app.command(epilog="Example: kg db status --format json")
def status(kb: Kb = None, format: Format = None) -> None:
    """Say whether the server runs, and where."""
    from kg.server.server import USER

    home = _private(kb)
    home.require()
    server = home.server
    row: dict[str, object] = {"status": "stopped", "kb": str(home.path)}
    if process := server.process():
        row |= {"status": "running", "pid": process.pid, "bolt": server.bolt_url, "http": server.http_url}
        row |= {"user": USER, "password_file": str(server.password_file)}
    print_rows([row], format)


@app.command(epilog="Example: kg db dump reviews.dump")
def dump(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="The file to write.")],
    kb: Kb = None,
    yes: Yes = False,
) -> None:
    """Save the whole graph, with what you added to it, as one file. The server pauses meanwhile."""
    from kg.server import offline

    home = _private(kb)
    home.require(database=True)
    if file.exists():
        confirm(f"This replaces {file}.", yes)
    with home.locked():
        offline.dump(home.server, file)
    log.info("Wrote %s", file)


@app.command(epilog="Example: kg db restore reviews.dump --kb reviews")
def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A file from `kg db dump`.")],
    kb: Kb = None,
    yes: Yes = False,
) -> None:
    """Make a knowledge base from a dump, or replace one with it."""
    from kg.server import offline

    home = _private(kb)
    with home.locked():
        if home.server.has_database():
            confirm(f"This replaces the knowledge base in {home.path}, and all that you added to it.", yes)
        offline.restore(home.server, file)
    log.info("Restored %s into %s", file, home.path)


def _private(kb: Path | None) -> "Home":
    from kg.home import Home

    home = Home.locate(kb)
    if home.uri:
        raise InputError("`kg db` manages the private server, but NEO4J_URI names another. Unset it first.")
    return home
