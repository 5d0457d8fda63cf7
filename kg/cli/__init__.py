"""The command line: each command is a thin call into the library, which it imports only when it runs."""

import gc
import logging
import os
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from cypher.errors import KgError
from kg.cli import (
    browser,
    build,
    correct,
    db,
    export,
    harvest,
    judge,
    measure,
    overview,
    propagate,
    query,
    said,
    scan,
    show,
)
from kg.cli.messages import Messages

SECTIONS: dict[str, list[Callable[..., None]]] = {
    "Build": [build.build, harvest.harvest],
    "Ask": [
        said.said,
        show.show,
        measure.measure,
        query.find,
        query.similar,
        query.compare,
        query.expand,
        query.range_,
        query.domain,
        judge.disambiguate,
        overview.cypher,
        browser.browser,
    ],
    "Inspect and export": [overview.stats, overview.report, judge.explain, harvest.patterns, export.export],
    "Correct": [correct.correct, correct.review],
    "Measure": [judge.evaluate, judge.sample, judge.fit],
    "Without a database": [scan.scan, propagate.propagate],
}
CLOSED_PIPE, INTERRUPTED = 141, 130  # As a shell reports SIGPIPE and SIGINT.


def _name(command: Callable[..., None]) -> str:
    return command.__name__.rstrip("_")


class Commands(TyperGroup):
    def format_commands(self, ctx: Any, formatter: Any) -> None:
        """List the commands by section. Typer does so only through Rich, which is slow to import."""
        sections = {title: list(map(_name, commands)) for title, commands in SECTIONS.items()}
        for title, names in (sections | {"Server": ["db"]}).items():
            with formatter.section(title):
                formatter.write_dl([(f"{n:12}", self.commands[n].get_short_help_str(200)) for n in names])

    def invoke(self, ctx: Any) -> Any:
        """Flush here, so that a failure to write is not left for the interpreter's exit."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except BrokenPipeError:
            _drop_output()
            raise typer.Exit(CLOSED_PIPE) from None


app = typer.Typer(
    cls=Commands,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,  # A plain traceback shows no locals, and so no password.
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
for commands in SECTIONS.values():
    for command in commands:
        app.command(_name(command))(command)
app.add_typer(db.app, name="db")


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print("kg", version("kg"))
        raise typer.Exit


@app.callback(epilog="Example: kg build reviews.csv && kg said")
def kg(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Build a commonsense knowledge graph from your own text, and ask it questions."""


def main() -> None:
    logging.basicConfig(handlers=[Messages()], format="%(message)s")
    logging.getLogger("neo4j").setLevel(logging.CRITICAL)  # Its failures arrive as exceptions too.
    for package in ("kg", "loaders", "cypher"):
        logging.getLogger(package).setLevel(logging.INFO)
    sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    try:
        app(prog_name="kg")
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except KgError as error:
        _fail(str(error))
    except MemoryError:
        _fail("Out of memory.")
    except OSError as error:
        _drop_output()
        _fail(f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror or error}.")
    finally:
        gc.freeze()  # Spares the exit a collection of everything that was imported.


def _fail(message: str) -> None:
    logging.getLogger(__name__).error("kg: %s", message)
    sys.exit(1)


def _drop_output() -> None:
    """Python would try to write the rest again as it exits, and complain."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
