"""The Turtle export, against building and serialising an rdflib graph of the same triples."""

import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path
from time import perf_counter, sleep

import polars as pl
import psutil
import pyoxigraph
import rdflib

from kg.export import export
from kg.home import Home

SLICE = 200_000  # the triples that rdflib is timed on


def peak_megabytes(*arguments: object) -> float:
    """The most resident memory that `kg export` takes."""
    process, peak = psutil.Popen([sys.executable, "-m", "kg", "export", *map(str, arguments)]), 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        sleep(0.02)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, "kg export")
    return peak / 1e6


def rdflib_rate(dump: Path, output: Path) -> float:
    """Triples a second. It gets them as strings, and is not charged for reading them from anywhere."""
    quads = islice(pyoxigraph.parse(path=dump), SLICE)
    triples = [(s.value, p.value, o.value, _annotations(o)) for s, p, o, _ in quads]
    start, graph = perf_counter(), rdflib.Graph()
    for subject, predicate, value, annotations in triples:
        object = rdflib.Literal(value, **annotations) if annotations else rdflib.URIRef(value)
        graph.add((rdflib.URIRef(subject), rdflib.URIRef(predicate), object))
    graph.serialize(output, format="turtle")
    return len(triples) / (perf_counter() - start)


def _annotations(term: object) -> dict[str, str]:
    if not isinstance(term, pyoxigraph.Literal):
        return {}
    return {"lang": term.language} if term.language else {"datatype": term.datatype.value}


def measure(kb: Path) -> dict[str, float]:
    """Figures for the knowledge base in `kb`. The export's time includes reading from a warm Neo4j."""
    with tempfile.TemporaryDirectory() as name, Home.locate(kb).connect() as graph:
        folder = Path(name)
        dump = folder / "dump.ttl"
        export(graph, "parquet", folder / "rows.parquet")
        tenth = pl.read_parquet(folder / "rows.parquet", columns=["score"])["score"].quantile(0.9)
        memory = {
            "peak_mb": peak_megabytes("--kb", kb, "-o", folder / "all.ttl"),
            "peak_mb_tenth": peak_megabytes("--kb", kb, "--min-score", tenth, "-o", folder / "tenth.ttl"),
        }
        start = perf_counter()
        counts = export(graph, "turtle", dump)
        seconds = perf_counter() - start
        triples = sum(1 for _ in pyoxigraph.parse(path=dump))
        baseline = rdflib_rate(dump, folder / "rdflib.ttl")
    return {
        "rows": sum(counts.values()),
        "triples": triples,
        "turtle_seconds": seconds,
        "triples_per_second": triples / seconds,
        "rdflib_triples_per_second": baseline,
        "speedup": triples / seconds / baseline,
        **memory,
    }
