"""How long questions take on a built knowledge base."""

import random
import subprocess
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter
from typing import TypeVar

import kg

T = TypeVar("T")

NOUNS = "MATCH (w:Word {pos: 'n'}) WITH w ORDER BY w.text RETURN collect(w.text) AS nouns"
DESCRIBED = """MATCH (n:Noun) WHERE EXISTS { (n)-[r]->(:Adjective) WHERE NOT r.inferred }
WITH n ORDER BY n.name RETURN collect(n.name) AS nouns"""
LOOKUP = """MATCH (:Word {id: $noun + '#n'})-[:HAS_SENSE]->(n)-[r]->(a:Adjective)
WHERE r.relation IS NOT NULL AND NOT r:SAID_TO_BE
RETURN n.name, r.relation, a.name, r.score"""


def seconds(work: Callable[[T], object], items: Iterable[T]) -> list[float]:
    times = []
    for item in items:
        began = perf_counter()
        work(item)
        times.append(perf_counter() - began)
    return times


def command(arguments: list[str]) -> None:
    subprocess.run([sys.executable, "-m", "kg", *arguments], check=True, stdout=subprocess.DEVNULL)


def measure(kb: Path) -> dict[str, float]:
    """Medians unless the name says otherwise, on a running server that 1,000 other lookups have warmed.

    Nouns are drawn from all of WordNet's. `described` ones are senses with an attested assertion.
    """
    draw = random.Random(0).sample
    with kg.open(kb) as base:
        nouns, described = (base.graph.rows(text)[0]["nouns"] for text in (NOUNS, DESCRIBED))
        seconds(base.show, draw(nouns, 1000))
        python = seconds(base.show, draw(nouns, 1000))
        python_described = seconds(base.show, draw(described, min(len(described), 500)))
        cypher = seconds(lambda noun: base.graph.rows(LOOKUP, noun=noun), draw(nouns, 1000))
        batches = seconds(base.show_many, [draw(nouns, 1000) for _ in range(5)])
    shows = [["show", "--kb", str(kb), "--", noun] for noun in draw(nouns, 7)]
    return {
        "cli_help_s": median(seconds(command, [["--help"]] * 7)),
        "cli_show_s": median(seconds(command, shows)),
        "python_show_ms": 1000 * median(python),
        "python_show_p95_ms": 1000 * quantiles(python, n=20)[-1],
        "python_show_described_ms": 1000 * median(python_described),
        "python_batch_of_1000_s": median(batches),
        "cypher_lookup_ms": 1000 * median(cypher),
    }
