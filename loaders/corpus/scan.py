"""One pass over a corpus: every core counts pieces, and the counts of each file are kept as a checkpoint."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import polars as pl

from loaders.corpus.cluster import on_cluster
from loaders.corpus.jobs import Job, Scanner, retried, scan_file, total
from loaders.corpus.sources import Source
from loaders.corpus.vocabulary import Vocabulary, vocabulary
from loaders.support.checkpoints import checkpoint, code_fingerprint, fingerprint
from loaders.support.threads import CORES, in_order, repeatable, threads


def scan(
    sources: Sequence[Source], job: Job, checkpoints: Path | None = None, scheduler: str | None = None
) -> pl.DataFrame:
    """The job's counts over all the sources. A file whose checkpoint is current is not read again.

    With the address of a Dask `scheduler`, its workers read the files. The checkpoints stay on this machine.
    """
    words, key = vocabulary(), job.key
    scanning = on_cluster(scheduler, job, words) if scheduler else _on_this_machine(job, words)

    def counts(source: Source, scanner: Scanner) -> pl.DataFrame:
        name = fingerprint(source.url, source.stamp, key, code_fingerprint("loaders"))
        return labelled(checkpoint(checkpoints, name, partial(scanner, source)), source.name)

    # The scanner closes first, which stops the threads that wait for it.
    with threads(1024 if scheduler else min(CORES, 8)) as pool, scanning as (scanner, ahead):
        files = in_order(pool, partial(counts, scanner=scanner), sources, ahead)
        return total(files, job, words) if sources else labelled(total([], job, words), "")


def labelled(counts: pl.DataFrame, name: str) -> pl.DataFrame:
    """One file's counts with `files` at 1, and its name in a `*source` column beside each `*snippet`."""
    snippets = [column for column in counts.columns if column.endswith("snippet")]
    return counts.with_columns(files=1, **{column.replace("snippet", "source"): pl.lit(name) for column in snippets})


@contextmanager
def _on_this_machine(job: Job, words: Vocabulary) -> Iterator[tuple[Scanner, int]]:
    """A scanner on this machine's cores, and how many files to have under way."""
    with threads(CORES) as cores, repeatable():  # the tagger multiplies matrices, on threads that fill the cores
        scanner = partial(scan_file, job=job, words=words, cores=cores)
        yield (lambda source: retried(source, scanner) if "://" in source.url else scanner(source)), 2 * CORES
