"""How long questions take on a built knowledge base."""

import random
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import TypeVar

import kg

T = TypeVar("T")
Arguments = Sequence[str]

NOUNS = "MATCH (w:Word {pos: 'n'}) WITH w ORDER BY w.text RETURN collect(w.text) AS nouns"
ATTESTED = """MATCH (:Noun)-[r]->(:Adjective) WHERE r.inferred = false AND NOT r:SAID_TO_BE
RETURN r.noun AS noun, r.adjective AS adjective ORDER BY r.digest LIMIT $limit"""
SAID = "MATCH ()-[r:SAID_TO_BE]->() WITH DISTINCT r.noun AS noun ORDER BY noun RETURN collect(noun) AS nouns"
LOOKUP = """MATCH (:Word {id: $noun + '#n'})-[:HAS_SENSE]->(n)-[r]->(a:Adjective)
WHERE r.relation IS NOT NULL AND NOT r:SAID_TO_BE
RETURN n.name, r.relation, a.name, r.score"""

WARMING = 1000  # calls of `show` that come first, as Java is slow until it has compiled what runs often
CALLS = 150  # of each lookup in Python, after as many others for which the server plans its queries
RUNS = 3  # of each lookup on the command line
ROWS = 25  # that `find` is asked for, which is what its table shows
OTHERS = [
    ["similar", "lemon"],
    ["compare", "lemon", "apple"],
    ["expand", "fruit"],
    ["range", "hasTaste"],
    ["domain", "hasColor"],
    ["stats"],
    ["disambiguate", "hot chili"],
]


def measure(kb: Path) -> dict[str, float]:
    """Return the medians of the five lookups on a warm server, and one first run of each other command that reads.

    `show` and `measure` ask for nouns drawn from all of WordNet's, and `said` for those that the corpus describes.
    `find`, `explain` and `show_described` ask for the words of attested assertions, so common words come up more often.
    """
    draw = partial(random.Random(0).choices, k=2 * CALLS)
    figures = {}
    with kg.open(kb) as base:
        nouns, described = (base.graph.rows(text)[0]["nouns"] for text in (NOUNS, SAID))
        pairs = base.graph.rows(ATTESTED, limit=2 * CALLS)
        lookups: dict[str, tuple[Callable[..., object], list[Arguments]]] = {
            "show": (base.show, [[noun] for noun in draw(nouns)]),
            "said": (base.said, [[noun] for noun in draw(described)]),
            "find": (partial(base.find, limit=ROWS), [[pair["adjective"]] for pair in pairs]),
            "measure": (base.measure, [[noun] for noun in draw(nouns)]),
            "explain": (base.explain, [[pair["noun"], pair["adjective"]] for pair in pairs]),
        }
        seconds(base.show, draw(nouns, k=WARMING))
        for name, (question, asked) in lookups.items():
            figures |= _in_python(name, question, asked)
            runs = [[name, "--kb", str(kb), "--", *arguments] for arguments in asked[:RUNS]]
            figures[f"cli_{name}_s"] = median(seconds(command, runs))
        figures |= _in_python("show_described", base.show, [[pair["noun"]] for pair in pairs])
        figures["python_batch_of_1000_s"] = median(seconds(base.show_many, [draw(nouns, k=1000) for _ in range(RUNS)]))
        figures["cypher_lookup_ms"] = 1000 * median(seconds(lambda n: base.graph.rows(LOOKUP, noun=n), draw(nouns)))
    figures["cli_help_s"] = median(seconds(command, [["--help"]] * RUNS))
    with TemporaryDirectory() as folder:
        for arguments in [*OTHERS, ["report", "-o", f"{folder}/report.html"]]:
            [figures[f"cli_{arguments[0]}_s"]] = seconds(command, [[*arguments, "--kb", str(kb)]])
    return figures


def _in_python(name: str, question: Callable[..., object], asked: list[Arguments]) -> dict[str, float]:
    """Return the median and the 95th percentile of the second half of these calls."""
    times = seconds(lambda arguments: question(*arguments), asked)[len(asked) // 2 :]
    return {f"python_{name}_ms": 1000 * median(times), f"python_{name}_p95_ms": 1000 * quantiles(times, n=20)[-1]}


def seconds(work: Callable[[T], object], items: Iterable[T]) -> list[float]:
    times = []
    for item in items:
        began = perf_counter()
        work(item)
        times.append(perf_counter() - began)
    return times


def command(arguments: list[str]) -> None:
    subprocess.run([sys.executable, "-m", "kg", *arguments], check=True, stdout=subprocess.DEVNULL)
