"""Whole `kg build` and `kg harvest` runs, with the memory of kg and Neo4j together."""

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
from kg.home import Home
from loaders.wordnet.inventory import inventory

WEBCHILD_PAIRS = 3_800_000  # of which the scan keeps 3.6M
IN_RANGE = "MATCH (w:Word)-[:HAS_SENSE {number: 1}]->()-[:IN_RANGE]->() RETURN DISTINCT w.text AS word ORDER BY word"
ASSERTIONS = "MATCH (:Noun)-[r]->(:Adjective) WHERE r.relation IS NOT NULL AND NOT r:SAID_TO_BE RETURN count(*) AS size"


def run(name: str, kb: Path, *arguments: object) -> dict[str, float]:
    """The seconds of a command, and the peak of its resident memory plus its server's."""
    command = [sys.executable, "-m", "kg", *map(str, arguments), "--kb", str(kb)]
    began, process, peak = perf_counter(), subprocess.Popen(command, stdout=sys.stderr), 0
    while process.poll() is None:
        with suppress(psutil.Error):
            ours = [p for p in psutil.process_iter(["cmdline"]) if str(kb) in " ".join(p.info["cmdline"] or ())]
            peak = max(peak, sum(p.memory_info().rss for p in ours if p != psutil.Process()))
        sleep(0.5)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return {f"{name}_seconds": perf_counter() - began, f"{name}_peak_gb": peak / 1e9}


def rebuilds(kb: Path, corpus: Sequence[str], scratch: Path) -> dict[str, float]:
    """With nothing changed, another least score, and one small file more."""
    (added := scratch / "added.txt").write_text("Quinces are hard and yellow. A ripe medlar is soft.\n")
    return (
        run("unchanged", kb, "build", *corpus)
        | run("new_setting", kb, "build", *corpus, "--min-score", 0.6)
        | run("added_file", kb, "build", *corpus, added)
    )


def webchild_size(kb: Path, scratch: Path) -> dict[str, float]:
    """Build from as many generated pairs as WebChild had, accept nearly all, then export and look up."""
    with kg.open(kb) as base:
        adjectives = pl.Series([row["word"] for row in base.cypher(IN_RANGE)])
    Home.locate(kb).server.stop()
    nouns, random = inventory("n").words.filter(~inventory("n").words.str.contains("[^a-z]")), np.random.default_rng(0)
    noun, adjective = np.divmod(random.choice(len(nouns) * len(adjectives), WEBCHILD_PAIRS, False), len(adjectives))
    grams = {"gram": adjectives[adjective] + " " + nouns[noun], "count": 40 * random.zipf(2, WEBCHILD_PAIRS)}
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
