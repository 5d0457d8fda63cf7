"""What a scan tells the user while it reads: how far it is, and in which formats it takes the files."""

import logging
import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from loaders.corpus.sources import Source
from loaders.support.progress import Advance, progress

log = logging.getLogger(__name__)

NAMED_FILES = 3  # of each format; the others are only counted, so that a log stays short


class Observer:
    """It may be told of any file, from any thread, and again when a file is tried again."""

    def __init__(self, advance: Advance = lambda _: None) -> None:
        self._advance, self._lock = advance, threading.Lock()
        self._files: dict[str, set[str]] = defaultdict(set)  # by the way in which they are read
        self._bytes_read: dict[str, int] = defaultdict(int)

    def began(self, source: Source, how: str) -> None:
        """Note `how` a file is read, such as "as text"."""
        with self._lock:
            self._files[how].add(source.url)
            if len(self._files[how]) <= NAMED_FILES:
                log.info("Scanning %s %s", source.name, how)

    def read(self, source: Source, size: int) -> None:
        """Note that so many more of a file's stored bytes are read. No more than it has are counted."""
        size = min(size, source.size - self._bytes_read[source.url])
        self._bytes_read[source.url] += size
        self._advance(size)

    def sum_up(self) -> None:
        """Say how many files were read without being named."""
        for how, files in self._files.items():
            if (more := len(files) - NAMED_FILES) > 0:
                log.info("Scanned %s more %s %s", f"{more:,}", "file" if more == 1 else "files", how)


@contextmanager
def observing(sources: Sequence[Source]) -> Iterator[Observer]:
    """Yield an observer that shows a bar while these files are read."""
    with progress("reading the corpus", sum(source.size for source in sources)) as advance:
        observer = Observer(advance)
        yield observer
    observer.sum_up()
