"""The real command line on a reduced WordNet, so that a whole build takes seconds."""

import inspect
import os
import subprocess
import sys
import tomllib
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import polars as pl
import pytest

from kg.home import Home
from loaders.support.cache import cache_dir, cached
from loaders.support.checkpoints import fingerprint
from loaders.wordnet.database import TABLES, WordNet, wordnet

CORPUS = Path(__file__).with_name("corpus.txt")
THINGS = "edible_fruit#n#1 vegetable#n#1 flavorer#n#1 big_cat#n#1 waterfowl#n#1 knife#n#1 chocolate#n#2 candy#n#1"
WORDS = """lemon chili apple goose snow ice coffee tea soup dog cat bird elephant mouse stone hammer jacket dress
    shirt jeans jean pie rose swan plum grass fit foreigner woman metallic sour hot green tight loose baggy snug"""


def reduced(net):
    """Common words, a few families of things, the relations' own nouns, and what those point to."""
    relations = tomllib.loads(files("kg").joinpath("relations.toml").read_text()).values()
    attributes = {name for relation in relations for name in relation.get("attributes", ())}
    kept = set(net.under([*THINGS.split(), *attributes]))
    kept |= set(net.senses.filter((pl.col("tagged") >= 12) | pl.col("word").is_in(WORDS.split()))["synset"])
    for types in [
        ("ATTRIBUTE", "DERIVED_FROM", "USAGE"),
        ("ANTONYM",),
        ("SIMILAR_TO",),
        *[("HYPERNYM",)] * 15,
    ]:
        kept |= set(net.links(*types).filter(pl.col("source").is_in(kept))["target"])
    return WordNet(
        net.synsets.filter(pl.col("id").is_in(kept)),
        net.senses.filter(pl.col("synset").is_in(kept)),
        net.pointers.filter(pl.col("source").is_in(kept), pl.col("target").is_in(kept)),
        net.irregular,
    )


def contents(home):
    """Every edge and node that a build writes, by digest, but for the one that names the corpus's files.

    A node counts under each label, as they have no order.
    """
    totals = "count(*) AS size, sum(x.digest % 999983) AS sum"
    with home.connect() as graph:
        edges = graph.rows(f"MATCH ()-[x]->() RETURN type(x) AS kind, {totals}")
        nodes = graph.rows(f"MATCH (x:!Evidence) UNWIND labels(x) AS kind RETURN kind, {totals}")
    return {row["kind"]: (row["size"], row["sum"]) for row in edges + nodes}


@pytest.fixture(scope="session")
def small_cache(server):
    """A cache that shares the user's Java and Neo4j, and has the reduced WordNet. It keeps its critic between runs."""

    def make(folder):
        (folder / TABLES).mkdir()
        reduced(wordnet()).save(folder / TABLES)

    folder = cached(f"derived-tests-{fingerprint(TABLES, THINGS, WORDS, inspect.getsource(reduced))}", make)
    for entry in cache_dir().iterdir():
        if entry.is_dir() and not entry.name.startswith(("wordnet-tables", "derived")):
            with suppress(FileExistsError):
                (folder / entry.name).symlink_to(entry)
    return folder


@pytest.fixture(scope="session")
def kg_cli(small_cache):
    """`kg_cli("show", "lemon", "--kb", path)` runs the command, which must succeed unless `check=False`.

    `kg_cli.start(...)` returns the running process instead. `kg_cli.interrupted` calls `stop` at a message.
    A `prelude` is Python that runs first.
    """

    def start(*arguments, env=None, prelude="pass"):
        return subprocess.Popen(
            [sys.executable, "-c", f"{prelude}; from kg.cli import main; main()", *map(str, arguments)],
            env=os.environ | {"KG_CACHE": str(small_cache)} | (env or {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    def run(*arguments, check=True, stdin="", **options):
        process = start(*arguments, **options)
        stdout, stderr = process.communicate(stdin, timeout=600)
        assert not check or process.returncode == 0, stderr
        assert "Traceback" not in stderr, stderr
        return subprocess.CompletedProcess(process.args, process.returncode, stdout, stderr)

    def interrupted(arguments, at, stop):
        process = start(*arguments)
        assert any(at in line for line in process.stderr)
        stop(process)
        _, errors = process.communicate(timeout=120)
        assert process.returncode != 0
        assert "Traceback" not in errors

    run.start, run.interrupted = start, interrupted
    return run


@pytest.fixture(scope="session")
def small_kb(kg_cli, tmp_path_factory):
    """A `Home` with a miniature build of tests/corpus.txt. Tests only read it."""
    home = Home.locate(tmp_path_factory.mktemp("small") / "kb")
    try:
        kg_cli("build", CORPUS, "--no-encoder", "--kb", home.path)
        yield home
    finally:
        home.server.stop()
