"""What a scan counts, and the counting of one file, which is the same on this machine and on a cluster's worker."""

import logging
import time
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from typing import Protocol

import polars as pl

from loaders.corpus.formats import pieces
from loaders.corpus.ngrams import check_total
from loaders.corpus.observer import Observer
from loaders.corpus.prose import Piece
from loaders.corpus.sources import Source
from loaders.corpus.tokens import Tokens, tokenize
from loaders.corpus.vocabulary import Vocabulary
from loaders.support.files import ReadError
from loaders.support.threads import CORES, in_order

log = logging.getLogger(__name__)

TRIES = 3
PAUSE = 1.0  # seconds before the second try; it doubles for each further one
MERGE_ROWS = 1_000_000  # fewer rows than this are not worth a merge before the last


class Job(Protocol):
    """What a scan counts. Its counts have a column `count`."""

    @property
    def key(self) -> str:
        """A text that differs whenever the same file would give other counts in one release."""

    def count(self, tokens: Tokens) -> pl.DataFrame:
        """The counts in one piece."""

    def merge(self, counts: pl.DataFrame) -> pl.DataFrame:
        """Add up the rows of several counts, given in corpus order."""


Scanner = Callable[[Source, Observer], pl.DataFrame]


def scan_file(source: Source, job: Job, words: Vocabulary, cores: Executor, observer: Observer) -> pl.DataFrame:
    """One file's counts. This thread reads it, and `cores` count its pieces."""

    def count(piece: Piece) -> pl.DataFrame:
        return job.count(piece(words))

    return total(in_order(cores, count, pieces(source, observer), CORES + 1), job, words)


def retried(scan: Callable[[], pl.DataFrame]) -> pl.DataFrame:
    """A file's counts, from the start again if reading it breaks off."""
    for attempt in range(TRIES - 1):
        try:
            return scan()
        except ReadError as error:
            log.warning("%s Trying again.", str(error).rstrip(".") + ".")
            time.sleep(PAUSE * 2**attempt)
    return scan()


def total(counts: Iterable[pl.DataFrame], job: Job, words: Vocabulary) -> pl.DataFrame:
    """The sum of these counts.

    They are merged whenever the new rows outnumber the merged ones, so memory follows the result and time the input.
    """

    def merged(frames: list[pl.DataFrame]) -> pl.DataFrame:
        together = pl.concat(frames, how="diagonal")
        check_total(together["count"])
        return job.merge(together)

    held: list[pl.DataFrame] = []
    rows = 0
    for frame in counts:
        held.append(frame)
        if (rows := rows + len(frame)) > max(MERGE_ROWS, 2 * len(held[0])):
            held = [merged(held)]
            rows = len(held[0])
    return merged(held or [job.count(tokenize("", words))])
