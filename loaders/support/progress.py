"""Progress messages for long jobs. They go to `logging`, where a `passing` one may be overwritten or left out."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)

Advance = Callable[[float], None]

WIDTH = 20  # characters of a bar
PAUSE = 0.5  # seconds between two bars, and before the first


@contextmanager
def stage(name: str) -> Iterator[None]:
    """Announce a stage, and how long it took."""
    log.info("%s ...", name)
    began = time.monotonic()
    yield
    log.info("  done in %.1f s", time.monotonic() - began)


@contextmanager
def progress(title: str, total: float) -> Iterator[Advance]:
    """Yield a function to call, from any thread, with each amount of the `total` that gets done.

    It shows a bar, and the time that the rest will take at the pace so far.
    """
    began = shown = time.monotonic()
    done, lock = 0.0, threading.Lock()

    def advance(amount: float) -> None:
        nonlocal done, shown
        with lock:
            done, now = done + amount, time.monotonic()
            if 0 < done < total and now - shown >= PAUSE:
                shown, share = now, done / total
                bar, left = ("#" * round(share * WIDTH)).ljust(WIDTH, "-"), (now - began) * (1 - share) / share
                log.info("  [%s] %2d%%, about %s left: %s", bar, 100 * share, _span(left), title, extra={"passing": 1})

    yield advance


def _span(seconds: float) -> str:
    return f"{seconds / 60:.0f} min" if seconds >= 100 else f"{max(seconds, 1):.0f} s"
