"""Work on several threads, with results in order and few of them held at a time."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import TypeVar

import polars as pl
from threadpoolctl import threadpool_limits

CORES = pl.thread_pool_size()  # which heeds affinity, container limits and POLARS_MAX_THREADS

Item = TypeVar("Item")
Result = TypeVar("Result")


@contextmanager
def threads(count: int) -> Iterator[Executor]:
    """A pool that drops its waiting work on leaving, so that an error or Ctrl-C ends a job at once."""
    pool = ThreadPoolExecutor(count)
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def repeatable() -> AbstractContextManager[object]:
    """Keep the loaded BLAS libraries to one thread. Their sums, and so scores, would vary with the number of cores."""
    limits: AbstractContextManager[object] = threadpool_limits(1)
    return limits


def in_order(pool: Executor, work: Callable[[Item], Result], items: Iterable[Item], ahead: int) -> Iterator[Result]:
    """`map(work, items)`. Unlike `Executor.map`, it has only so many under way."""
    running: deque[Future[Result]] = deque()
    for item in items:
        running.append(pool.submit(work, item))
        if len(running) > ahead:
            yield _result(running.popleft())
    while running:
        yield _result(running.popleft())


def prefetched(work: Callable[[Item], Result], items: Iterable[Item], ahead: int = 2) -> Iterator[Result]:
    """`in_order`, on threads of its own."""
    with threads(ahead) as pool:
        yield from in_order(pool, work, items, ahead)


def _result(future: Future[Result]) -> Result:
    """Wait in short spells: with polars' signal handler, Ctrl-C does not interrupt a wait."""
    while not future.done():
        with suppress(TimeoutError):
            future.exception(timeout=0.1)
    return future.result()
