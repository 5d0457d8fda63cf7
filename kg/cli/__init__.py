"""The command line: each command is a thin call into the library."""

import logging
import sys

import typer

from cypher.errors import KgError
from kg.cli import db

app = typer.Typer(no_args_is_help=True)
app.add_typer(db.app, name="db")


def main() -> None:
    logging.basicConfig(format="%(message)s")
    for package in ("kg", "loaders", "cypher"):
        logging.getLogger(package).setLevel(logging.INFO)
    try:
        app()
    except KgError as error:
        sys.exit(f"kg: {error}")
