"""One pass over a corpus: every core counts pieces, and the counts of each file are kept as a checkpoint."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

import polars as pl

from loaders.corpus.cluster import on_cluster
from loaders.corpus.jobs import Job, Scanner, retried, scan_file, total
from loaders.corpus.observer import Observer, observing
from loaders.corpus.sources import Source
from loaders.corpus.vocabulary import Vocabulary, vocabulary
from loaders.support.checkpoints import code_fingerprint, fingerprint, is_kept, lazy_checkpoint
from loaders.support.threads import CORES, in_order, repeatable, threads

Frame = TypeVar("Frame", pl.DataFrame, pl.LazyFrame)


def scan(
    sources: Sequence[Source], job: Job, checkpoints: Path | None = None, scheduler: str | None = None
) -> pl.DataFrame:
    """The job's counts over all the sources. A file whose checkpoint is current is not read again.

    With the address of a Dask `scheduler`, its workers read the files. The checkpoints stay on this machine.
    """
    if not sources:
        return labelled(total([], job, vocabulary()), "")
    with _scanning(sources, job, checkpoints, scheduler) as files:
        return total((file.collect() for file in files), job, vocabulary())


def scan_apart(sources: Sequence[Source], job: Job, checkpoints: Path, scheduler: str | None) -> list[pl.LazyFrame]:
    """The counts of each source, which `scan` would add up. They stay in their checkpoints until they are collected."""
    with _scanning(sources, job, checkpoints, scheduler) as files:
        return list(files)


def labelled(counts: Frame, name: str) -> Frame:
    """One file's counts with `files` at 1, and its name in a `*source` column beside each `*snippet`."""
    snippets = [column for column in counts.collect_schema() if column.endswith("snippet")]
    return counts.with_columns(files=1, **{column.replace("snippet", "source"): pl.lit(name) for column in snippets})


@contextmanager
def _scanning(
    sources: Sequence[Source], job: Job, checkpoints: Path | None, scheduler: str | None
) -> Iterator[Iterator[pl.LazyFrame]]:
    """Each source's `labelled` counts, in order, while the next few sources are being read."""
    words, key = vocabulary(), job.key
    names = {source: fingerprint(source.url, source.stamp, key, code_fingerprint("loaders")) for source in sources}
    unread = [source for source in sources if not is_kept(checkpoints, names[source])]
    scanning = on_cluster(scheduler, job, words) if scheduler else _on_this_machine(job, words)

    # The scanner closes first, which stops the threads that wait for it.
    with observing(unread) as observer, threads(1024 if scheduler else min(CORES, 8)) as pool, scanning as started:
        scanner, ahead = started

        def count(source: Source) -> pl.DataFrame:
            counts = scanner(source, observer)
            observer.read(source, source.size)  # Parquet and a cluster's workers tell nothing on the way.
            return counts

        def counted(source: Source) -> pl.LazyFrame:
            return labelled(lazy_checkpoint(checkpoints, names[source], partial(count, source)), source.name)

        yield in_order(pool, counted, sources, ahead)


@contextmanager
def _on_this_machine(job: Job, words: Vocabulary) -> Iterator[tuple[Scanner, int]]:
    """A scanner on this machine's cores, and how many files to have under way."""
    with threads(CORES) as cores, repeatable():  # the tagger multiplies matrices, on threads that fill the cores

        def locally(source: Source, observer: Observer) -> pl.DataFrame:
            once = partial(scan_file, source, job, words, cores, observer)
            return retried(once) if "://" in source.url else once()

        yield locally, 2 * CORES
