"""One pass over a corpus: every core counts pieces, and the counts of each file are kept as a checkpoint."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Protocol

import numpy as np
import polars as pl

from loaders.corpus.formats import pieces
from loaders.corpus.sources import Source
from loaders.corpus.tokens import Tokens, tokenize
from loaders.corpus.vocabulary import Vocabulary, vocabulary
from loaders.support.checkpoints import checkpoint, fingerprint, release
from loaders.support.files import ReadError
from loaders.support.threads import CORES, in_order, repeatable, threads

log = logging.getLogger(__name__)

TRIES = 3
PAUSE = 1.0  # seconds before the second try; it doubles for each further one
MERGE_ROWS = 1_000_000


class Job(Protocol):
    """What a scan counts."""

    @property
    def key(self) -> str:
        """Differs whenever the same file would give other counts in one release."""

    def count(self, tokens: Tokens) -> pl.DataFrame:
        """The counts in one piece."""

    def merge(self, counts: pl.DataFrame) -> pl.DataFrame:
        """Add up the rows of several counts, given in corpus order."""


Scanner = Callable[[Source], pl.DataFrame]


def scan(
    sources: Sequence[Source], job: Job, checkpoints: Path | None = None, scheduler: str | None = None
) -> pl.DataFrame:
    """The job's counts over all the sources. A file whose checkpoint is current is not read again.

    With the address of a Dask `scheduler`, its workers read the files. The checkpoints stay on this machine.
    """
    words, key = vocabulary(), job.key
    if scheduler:
        from loaders.corpus.cluster import on_cluster

        scanning = on_cluster(scheduler, job, words)
    else:
        scanning = _here(job, words)

    def counts(source: Source, scanner: Scanner) -> pl.DataFrame:
        name = fingerprint(source.url, source.stamp, key, release("loaders"))
        return labelled(checkpoint(checkpoints, name, partial(scanner, source)), source.name)

    # The scanner closes first, which stops the threads that wait for it.
    with threads(1024 if scheduler else min(CORES, 8)) as pool, scanning as (scanner, ahead):
        files = in_order(pool, partial(counts, scanner=scanner), sources, ahead)
        return _total(files, job, words) if sources else labelled(_total([], job, words), "")


def labelled(counts: pl.DataFrame, name: str) -> pl.DataFrame:
    """One file's counts with `files` at 1, and its name in a `*source` column beside each `*snippet`."""
    snippets = [column for column in counts.columns if column.endswith("snippet")]
    return counts.with_columns(files=1, **{column.replace("snippet", "source"): pl.lit(name) for column in snippets})


def scan_file(source: Source, job: Job, words: Vocabulary, cores: Executor) -> pl.DataFrame:
    """One file's counts. This thread reads it, and `cores` count its pieces."""

    def count(piece: Callable[[Vocabulary], Tokens]) -> pl.DataFrame:
        return job.count(piece(words))

    # Once it has freed this much, glibc reuses the memory of arrays instead of mapping it anew for each.
    np.empty(30 << 20, np.uint8)
    return _total(in_order(cores, count, pieces(source), CORES + 1), job, words)


def retried(source: Source, scanner: Scanner) -> pl.DataFrame:
    """A file's counts, from the start again if reading it breaks off."""
    for attempt in range(TRIES - 1):
        try:
            return scanner(source)
        except ReadError as error:
            log.warning("%s Trying again.", str(error).rstrip(".") + ".")
            time.sleep(PAUSE * 2**attempt)
    return scanner(source)


@contextmanager
def _here(job: Job, words: Vocabulary) -> Iterator[tuple[Scanner, int]]:
    """A scanner on this machine's cores, and how many files to have under way."""
    with threads(CORES) as cores, repeatable():  # the tagger multiplies matrices, on threads that fill the cores
        scanner = partial(scan_file, job=job, words=words, cores=cores)
        yield (lambda source: retried(source, scanner) if "://" in source.url else scanner(source)), 2 * CORES


def _total(counts: Iterable[pl.DataFrame], job: Job, words: Vocabulary) -> pl.DataFrame:
    """Merge when the new rows outnumber the merged ones: memory follows the result, time the input."""
    held: list[pl.DataFrame] = []
    rows = 0
    for frame in counts:
        held.append(frame)
        if (rows := rows + len(frame)) > max(MERGE_ROWS, 2 * len(held[0])):
            held = [job.merge(pl.concat(held, how="diagonal"))]
            rows = len(held[0])
    return job.merge(pl.concat(held, how="diagonal") if held else job.count(tokenize("", words)))
