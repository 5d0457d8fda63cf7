"""Progress messages for the stages of a long job."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

log = logging.getLogger(__name__)


@contextmanager
def stage(name: str) -> Iterator[None]:
    """Announce a stage, and how long it took."""
    log.info("%s ...", name)
    began = time.monotonic()
    yield
    log.info("  done in %.1f s", time.monotonic() - began)
