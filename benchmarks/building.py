"""Whole `kg build` and `kg harvest` runs, with the memory of kg and Neo4j together."""

import random
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import perf_counter, sleep

import numpy as np
import polars as pl
import psutil

import kg
from kg.evaluation.evaluate import sample
from kg.home import Home
from loaders.wordnet.inventory import inventory

CORRECTIONS = 100
WEBCHILD_PAIRS = 3_800_000  # of which the scan keeps 3.6M
IN_RANGE = "MATCH (w:Word)-[:HAS_SENSE {number: 1}]->()-[:IN_RANGE]->() RETURN DISTINCT w.text AS word ORDER BY word"
ASSERTIONS = "MATCH (:Noun)-[r]->(:Adjective) WHERE r.relation IS NOT NULL AND NOT r:SAID_TO_BE RETURN count(*) AS size"


def run(name: str, kb: Path, *arguments: object) -> dict[str, float]:
    """The seconds of a command, and the peak resident memory of it, its tools and its server together."""
    command, server = [sys.executable, "-m", "kg", *map(str, arguments), "--kb", str(kb)], Home.locate(kb).server
    running = server.process()
    began, process, peak = perf_counter(), psutil.Popen(command, stdout=sys.stderr), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            ours = {process, *process.children(recursive=True), *filter(None, [running])}
            peak = max(peak, sum(each.memory_info().rss for each in ours))
        sleep(0.2)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return {f"{name}_seconds": perf_counter() - began, f"{name}_peak_gb": peak / 1e9}


def small(corpus: Path, scratch: Path) -> dict[str, float]:
    """A new knowledge base from a small corpus, and its server's memory once it is idle."""
    server = Home.locate(kb := scratch / "small").server
    try:
        figures = run("small", kb, "build", corpus)
        sleep(5)
        return figures | {"idle_gb": server.process().memory_info().rss / 1e9}
    finally:
        server.stop()


def rebuilds(kb: Path, corpus: Sequence[str], scratch: Path) -> dict[str, float]:
    """With nothing changed, and with one small file more."""
    (added := scratch / "added.txt").write_text("Quinces are hard and yellow. A ripe medlar is soft.\n")
    return run("unchanged", kb, "build", *corpus) | run("added_file", kb, "build", *corpus, added)


def corrections(kb: Path, scratch: Path) -> dict[str, float]:
    """One row, and then 100 of all relations, of which every third is a no. All are undone afterwards."""
    with kg.open(kb) as base:
        rows = random.Random(0).sample(sample(base.graph, 3), CORRECTIONS)
        lines = (f"{row['noun']}\t{row['adjective']}\t{nth % 3 > 0:d}\n" for nth, row in enumerate(rows))
        (file := scratch / "labelled.tsv").write_text("".join(lines))
        figures = run("first", kb, "correct", "lemon", "yellow", "no") | run(
            "one", kb, "correct", "snow", "white", "no"
        )
        figures |= run("hundred", kb, "correct", "--input", file)
        began = perf_counter()
        base.undo(*(each.number for each in base.corrections()))
        return figures | {"python_undo_seconds": perf_counter() - began}


def webchild_size(kb: Path, scratch: Path) -> dict[str, float]:
    """Build from as many generated pairs as WebChild had, accept nearly all, then export and look up."""
    with kg.open(kb) as base:
        adjectives = pl.Series([row["word"] for row in base.cypher(IN_RANGE)])
    Home.locate(kb).server.stop()
    nouns, draw = inventory("n").words.filter(~inventory("n").words.str.contains("[^a-z]")), np.random.default_rng(0)
    noun, adjective = np.divmod(draw.choice(len(nouns) * len(adjectives), WEBCHILD_PAIRS, False), len(adjectives))
    grams = {"gram": adjectives[adjective] + " " + nouns[noun], "count": 40 * draw.zipf(2, WEBCHILD_PAIRS)}
    pl.DataFrame(grams).write_csv(scratch / "pairs.tsv", separator="\t", include_header=False, quote_style="never")
    large = scratch / "large"
    try:
        figures = run("build", large, "build", scratch / "pairs.tsv", "--min-score", 0.04)
        figures |= run("export", large, "export", "-o", scratch / "large.ttl.zst")
        with kg.open(large) as base:
            began = perf_counter()
            for word in nouns.sample(200, seed=0):
                base.show(word)
            figures["lookup_ms"] = (perf_counter() - began) * 1000 / 200
            figures["assertions"] = base.cypher(ASSERTIONS)[0]["size"]
            figures["candidates"] = base.cypher("MATCH ()-[c:CANDIDATE]->() RETURN count(c) AS size")[0]["size"]
        return figures
    finally:
        Home.locate(large).server.stop()
