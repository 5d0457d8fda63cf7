"""The user's cache of tools and data that every knowledge base shares. All of it can be deleted."""

import logging
import os
import shutil
from collections.abc import Callable
from pathlib import Path

import platformdirs
from filelock import FileLock, Timeout

from cypher.errors import SetupError

log = logging.getLogger(__name__)


def cache_dir() -> Path:
    """`$KG_CACHE`, else the platform's cache folder for this user."""
    return Path(os.environ.get("KG_CACHE") or platformdirs.user_cache_dir("kg")).expanduser().resolve()


def is_cached(name: str) -> bool:
    """Whether `cached` has this folder ready."""
    return (cache_dir() / name).is_dir() and not (cache_dir() / f"{name}.unfinished").exists()


def cached(name: str, make: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, which `make` fills, starting from empty, unless it has done so before.

    The folder is made in place, because a conda prefix cannot be moved. A marker beside it says that
    it is unfinished, so the next call clears what an interrupted one left.
    """
    folder = cache_dir() / name
    unfinished = folder.with_name(f"{folder.name}.unfinished")
    if is_cached(name):
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        lock = FileLock(folder.with_name(f"{folder.name}.lock"))
        try:
            lock.acquire(timeout=0)
        except Timeout:
            log.info("Waiting for another kg to prepare %s", name)
            lock.acquire()
        try:
            if not is_cached(name):
                unfinished.touch()
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir(0o755)  # NLTK refuses a folder that a group may write to.
                make(folder)
                unfinished.unlink()
        finally:
            lock.release()
    except OSError as error:
        raise SetupError(f"Cannot prepare {folder}: {error}. KG_CACHE names another cache folder.") from error
    return folder
