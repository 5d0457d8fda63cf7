"""Measure everything side by side, on an otherwise idle machine."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from benchmarks import building, exporting, loading, lookups, propagation, scanning
from kg.home import Home


def main(
    corpus: list[str],
    scratch: Annotated[Path, typer.Option(help="An empty folder with 30 GB of room.")],
    seeds: Annotated[Path, typer.Option(help="Seeds for `kg harvest`.")],
    small: Annotated[Path, typer.Option(help="A corpus of about a million words.")],
    only: Annotated[list[str] | None, typer.Option(help="Run only these rows; later ones need `build`.")] = None,
) -> None:
    """Print `row figure value`. Build the small corpus once beforehand, so that the machine's cache is filled."""
    scratch.mkdir(exist_ok=True)
    kb = scratch.resolve() / "kb"
    rows: dict[str, Callable[[], dict[str, float]]] = {
        "scan": lambda: scanning.measure(corpus, scratch),
        "groups": lambda: scanning.measure_groups(corpus, scratch),
        "tenfold": lambda: scanning.measure_tenfold(corpus, scratch),
        "mad_1m": lambda: propagation.measure(1_000_000),
        "mad_10m": lambda: propagation.measure(10_000_000),
        "loading": loading.measure,
        "small": lambda: building.small(small, scratch.resolve()),
        "build": lambda: building.run("build", kb, "build", *corpus),
        "lookups": lambda: lookups.measure(kb),
        "export": lambda: exporting.measure(kb),
        "correct": lambda: building.corrections(kb, scratch),
        "rebuild": lambda: building.rebuilds(kb, corpus, scratch),
        "harvest": lambda: building.run("harvest", kb, "harvest", *corpus, "--seeds", seeds),
        "webchild": lambda: building.webchild_size(kb, scratch.resolve()),
    }
    try:
        for row in only or rows:
            for figure, value in rows[row]().items():
                print(f"{row}\t{figure}\t{value:.2f}", flush=True)
    finally:
        if (server := Home.locate(kb).server).process():
            server.stop()


typer.run(main)
