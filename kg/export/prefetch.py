"""Reading ahead, so that Neo4j works on the next pages while this one is written."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Page = TypeVar("Page")
Result = TypeVar("Result")

AHEAD = 2


def prefetched(read: Callable[[Page], Result], pages: Iterable[Page]) -> Iterator[Result]:
    """`map(read, pages)`. Unlike `Executor.map`, it holds only a few results at a time."""
    pending: deque[Future[Result]] = deque()
    with ThreadPoolExecutor(AHEAD) as pool:
        for page in pages:
            pending.append(pool.submit(read, page))
            if len(pending) > AHEAD:
                yield pending.popleft().result()
        for future in pending:
            yield future.result()
