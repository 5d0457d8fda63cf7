"""`kg scan` against the floor, which is to decompress the same files and count their words."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

import fsspec
import numpy as np
import polars as pl

from loaders.corpus.english import Kind
from loaders.corpus.sources import find_sources
from loaders.corpus.vocabulary import vocabulary
from loaders.support.cache import cache_dir
from loaders.support.files import Block, read_blocks

COPIES = 10
GROUPS = 10_000
SCAN = [sys.executable, "-m", "kg", "scan", "--format", "tsv"]
# A process's peak memory starts at its parent's, so a small process starts the one that is measured.
_LAUNCHER = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(time.perf_counter() - began, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def timed(command: Sequence[str | Path], cache: Path) -> tuple[float, float, float]:
    """A process's seconds, CPU seconds and peak megabytes."""
    launcher, env = [sys.executable, "-c", _LAUNCHER, *command], os.environ | {"KG_CACHE": str(cache)}
    seconds, cpu, peak = map(float, subprocess.check_output(launcher, env=env).split())
    return seconds, cpu, peak / (1e6 if sys.platform == "darwin" else 1e3)


def renaming(copy: int) -> dict[str, str]:
    """Each noun to another, so that a copy brings new pairs, and a tenth of them to new words."""
    table = vocabulary().table
    plain = pl.col("kind") & int(Kind.MOSTLY_NOUN | Kind.ADJECTIVE | Kind.PLURAL) == int(Kind.MOSTLY_NOUN)
    nouns = table.filter(plain, pl.col("form").str.contains("^[a-z]+$"))["form"]
    others = nouns.gather(np.random.default_rng(copy).permutation(len(nouns)))
    return {old: new + "q" * copy * (i % 10 == 0) for i, (old, new) in enumerate(zip(nouns, others, strict=True))}


def renamed(block: Block, names: dict[str, str]) -> bytes:
    words = pl.Series([block.text]).str.split(" ").explode()
    text: str = words.replace(names).str.join(" ").item()
    return text.encode()


def multiplied(files: Sequence[str], folder: Path) -> Path:
    """The corpus and nine copies of it with other nouns."""
    folder.mkdir()
    for copy in range(COPIES):
        names = renaming(copy) if copy else {}
        for number, url in enumerate(files):
            name = f"{copy}-{number}-{Path(url).name.removesuffix('.zst')}.zst"
            with fsspec.compression.compr["zstd"](folder / name, mode="wb", level=1) as file:
                for block in read_blocks(url):
                    file.write(renamed(block, names))
    return folder


def grouped(files: Sequence[str], path: Path) -> Path:
    """A Parquet table of the files' lines, dealt in turn to GROUPS groups. Blocks of n-grams are left out."""
    blocks = (block.lines() for url in files for block in read_blocks(url))
    lines = pl.concat(rows for rows in blocks if not rows["text"].str.contains(r"\t[0-9]+$").all())
    lines.select("text", group=pl.int_range(pl.len()) % GROUPS).write_parquet(path)
    return path


def measure(corpus: Sequence[str | Path], scratch: Path) -> dict[str, float]:
    """Whole processes on plain or zstd files. For `scan_seconds`, only WordNet's tables are cached."""
    files = _files(corpus)
    with tempfile.TemporaryDirectory(dir=scratch) as name:
        cache = Path(name, "cache")
        for tables in cache_dir().glob("wordnet-tables*"):
            if tables.is_dir():
                shutil.copytree(tables, cache / tables.name)
        floor, _, _ = timed(["sh", "-c", 'zstd -dcf "$@" | LC_ALL=C wc -w', "floor", *files], cache)
        cold, _, _ = timed([*SCAN, *files], cache)
        seconds, cpu, peak = timed([*SCAN, *files], cache)
    return {
        "floor_seconds": floor,
        "scan_seconds": cold,
        "scan_to_floor": cold / floor,
        "warm_scan_seconds": seconds,  # with the vocabulary cached too
        "warm_scan_to_floor": seconds / floor,
        "warm_scan_cpu_seconds": cpu,
        "scan_peak_mb": peak,
    }


def measure_tenfold(corpus: Sequence[str | Path], scratch: Path) -> dict[str, float]:
    """The `multiplied` corpus against the corpus."""
    files = _files(corpus)
    with tempfile.TemporaryDirectory(dir=scratch) as name:
        return _compared([multiplied(files, Path(name, "tenfold"))], files)


def measure_groups(corpus: Sequence[str | Path], scratch: Path) -> dict[str, float]:
    """A table of the corpus's text with `--group-by`, against the same table without."""
    with tempfile.TemporaryDirectory(dir=scratch) as name:
        table = grouped(_files(corpus), Path(name, "groups.parquet"))
        return _compared([table, "--group-by", "group"], [table])


def _files(corpus: Sequence[str | Path]) -> list[str]:
    """The corpus's files. It also fills the cache."""
    vocabulary()
    return [source.url for source in find_sources(corpus)]


def _compared(arguments: Sequence[str | Path], plain: Sequence[str | Path]) -> dict[str, float]:
    """The figures of a scan with these arguments, and each as a multiple of a plain scan's."""
    figures: dict[str, float] = {}
    runs = [timed([*SCAN, *each], cache_dir()) for each in (arguments, plain)]
    for name, value, of_plain in zip(("seconds", "cpu_seconds", "peak_mb"), *runs, strict=True):
        figures |= {name: value, f"{name}_to_plain": value / of_plain}
    return figures
