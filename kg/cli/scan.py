"""`kg scan`, and the options of every command that reads a corpus."""

from typing import Annotated

import typer

Corpora = Annotated[
    list[str] | None,
    typer.Argument(metavar="CORPUS...", help="Files, folders, globs or URLs: text, n-grams or parses."),
]
Years = Annotated[
    str | None,
    typer.Option(metavar="FROM-TO", help="Count only these years of Google's n-grams: 1950-2019, or 1950-."),
]
TextColumn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column of CSV, JSON Lines or Parquet to read. Default: text."),
]
Scheduler = Annotated[
    str | None,
    typer.Option(metavar="ADDRESS", help="Scan on this Dask cluster, such as tcp://head:8786."),
]
