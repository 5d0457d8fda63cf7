"""One pass over a corpus: every core counts pieces, and the counts of each file are kept as a checkpoint."""

import logging
import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import Protocol

import polars as pl

from loaders.checkpoints import checkpoint, code, fingerprint
from loaders.corpus.formats import pieces
from loaders.corpus.sources import Source
from loaders.corpus.tokens import Tokens
from loaders.corpus.vocabulary import VERSION, vocabulary

log = logging.getLogger(__name__)


class Job(Protocol):
    """What a scan counts."""

    @property
    def key(self) -> str:
        """Differs whenever the same file would give other counts."""

    def count(self, tokens: Tokens) -> pl.DataFrame:
        """The counts in one piece."""

    def merge(self, counts: pl.DataFrame) -> pl.DataFrame:
        """Add up the rows of several counts, given in corpus order."""


def scan(
    sources: Sequence[Source], job: Job, checkpoints: Path | None = None, scheduler: str | None = None
) -> pl.DataFrame:
    """The job's counts over all the sources. A file whose checkpoint is current is not read again."""
    return _total((labelled(_checkpointed(source, job, checkpoints), source.name) for source in sources), job)


def labelled(counts: pl.DataFrame, name: str) -> pl.DataFrame:
    """One file's counts with `files` at 1, and the file's name in a `*source` column beside each `*snippet`."""
    snippets = [column for column in counts.columns if column.endswith("snippet")]
    return counts.with_columns(
        files=1, **{column.replace("snippet", "source"): pl.lit(name) for column in snippets}
    )


def _checkpointed(source: Source, job: Job, checkpoints: Path | None) -> pl.DataFrame:
    name = fingerprint(
        source.url, source.stamp, job.key, VERSION, code("loaders.corpus", "tokens.py", "formats.py")
    )
    return checkpoint(checkpoints, name, lambda: scan_file(source, job))


def scan_file(source: Source, job: Job) -> pl.DataFrame:
    log.info("Scanning %s", source.name)
    return _total(_counts(source, job), job)


def _counts(source: Source, job: Job) -> Iterator[pl.DataFrame]:
    words, cores = vocabulary(), os.cpu_count() or 1
    running: deque[Future[pl.DataFrame]] = deque()
    with ThreadPoolExecutor(cores) as pool:
        for piece in pieces(source):
            running.append(pool.submit(lambda piece=piece: job.count(piece(words))))
            if len(running) > 2 * cores:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _total(counts: Iterable[pl.DataFrame], job: Job) -> pl.DataFrame:
    held: list[pl.DataFrame] = []
    for frame in counts:
        held.append(frame)
        if sum(map(len, held[1:])) > max(2_000_000, len(held[0])):
            held = [job.merge(pl.concat(held))]
    return job.merge(pl.concat(held))
