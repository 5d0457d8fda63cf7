"""The scan on a Dask cluster: a task is one file, and runs what one machine would."""

import logging
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from io import BytesIO
from typing import Any

import polars as pl

from cypher.errors import InputError, KgError, SetupError
from loaders.corpus.jobs import Job, Scanner, retried, scan_file
from loaders.corpus.observer import Observer
from loaders.corpus.sources import Source
from loaders.corpus.vocabulary import Vocabulary
from loaders.support.checkpoints import code_fingerprint
from loaders.support.files import ReadError
from loaders.support.threads import CORES

log = logging.getLogger(__name__)

CONNECT_SECONDS = 15


@contextmanager
def on_cluster(address: str, job: Job, words: Vocabulary) -> Iterator[tuple[Scanner, int]]:
    """A scanner that hands each file to a worker, and how many files to have under way.

    Workers get the vocabulary from here, so they need no cache. Dask gives a dead worker's files to another.
    """
    with _connect(address) as client:
        threads = sum(client.nthreads().values())
        if not threads:
            log.warning("Waiting for a worker to join %s", address)
        words.table.write_parquet(table := BytesIO())
        # A task, unlike scattered data, survives the death of the workers that hold its result.
        shared = client.submit(_vocabulary, table.getvalue())

        def attempt(source: Source) -> pl.DataFrame:
            try:
                task = client.submit(partial(_scan, source, job, code_fingerprint("loaders")), shared, pure=False)
                counts: pl.DataFrame = task.result()
            except KgError:
                raise
            except Exception as error:
                if client.status != "running":
                    raise InputError(f"{source.url}: lost the scheduler at {address}.") from error
                raise ReadError(f"{source.url}: failed on the cluster: {error!r}") from error
            return counts

        def remotely(source: Source, observer: Observer) -> pl.DataFrame:
            observer.began(source, "on the cluster")
            return retried(partial(attempt, source))

        yield remotely, max(32, 2 * threads)


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise SetupError("--scheduler needs Dask: pip install 'kg[dask]'.") from None
    try:
        return Client(address, timeout=CONNECT_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise InputError(f"No Dask scheduler answers at {address}: {error}") from error


def _vocabulary(table: bytes) -> Vocabulary:
    return Vocabulary(pl.read_parquet(table))


@cache
def _cores() -> Executor:
    """One pool for all the files that a worker reads at once."""
    return ThreadPoolExecutor(CORES)


def _scan(source: Source, job: Job, wanted: str, words: Vocabulary) -> pl.DataFrame:
    if wanted != code_fingerprint("loaders"):
        raise SetupError("A worker runs another release of kg. Install the same one on every machine.")
    return scan_file(source, job, words, _cores(), Observer())
