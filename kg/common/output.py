"""Files that appear whole or not at all: written in a hidden folder beside their place, then moved."""

import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from cypher.errors import InputError


@contextmanager
def new_file(path: Path) -> Iterator[Path]:
    """Where to write the file that takes the place of `path` at the end."""
    with _failures(path):
        if path.exists() and not path.is_file():
            raise InputError(f"{path} is a folder or a device, but the name of a file is needed.")
        path = path.resolve()
        with _workshop(path.parent, path.name) as workshop:
            yield workshop / "new"
            _finish(workshop / "new", path)
            (workshop / "new").replace(path)


@contextmanager
def new_tables(folder: Path, headers: Mapping[str, str]) -> Iterator[Path]:
    """Where to write these files of `folder`. They replace only files that start with their header."""
    with _failures(folder):
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file, but this format needs the name of a folder.")
        _refuse_strangers(folder, headers)
        folder = folder.resolve()
        with _workshop(folder if folder.exists() else folder.parent, folder.name) as workshop:
            new = workshop / "new"
            new.mkdir()
            yield new
            for name in headers:
                _finish(new / name, folder / name)
            if not folder.exists():
                new.rename(folder)
                return
            _refuse_strangers(folder, headers)
            for name in headers:  # The old tables leave first, so that they never stand beside new ones.
                if (folder / name).exists():
                    (folder / name).rename(workshop / name)
            for name in headers:
                (new / name).rename(folder / name)


@contextmanager
def _workshop(parent: Path, name: str) -> Iterator[Path]:
    """An empty folder that no other writer uses. What a killed one left in it is cleared."""
    folder = parent / f".kg-writing-{sha256(os.fsencode(name)).hexdigest()[:12]}"
    parent.mkdir(parents=True, exist_ok=True)
    folder.mkdir(mode=0o700, exist_ok=True)
    try:
        lock = FileLock(folder / "lock").acquire(timeout=0)
    except Timeout:
        raise InputError(f"Another kg is writing {name}. Wait for it, or name another output.") from None
    with lock:
        try:
            shutil.rmtree(folder / "files", ignore_errors=True)
            (folder / "files").mkdir()
            yield folder / "files"
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _finish(new: Path, old: Path) -> None:
    """Put the bytes on the disk, and keep a private file private."""
    with new.open("rb+") as file:
        os.fsync(file.fileno())
    if old.exists():
        shutil.copymode(old, new)


def _refuse_strangers(folder: Path, headers: Mapping[str, str]) -> None:
    for name, header in headers.items():
        if os.path.lexists(path := folder / name) and not _starts_with(path, header.encode()):
            raise InputError(f"{path} is no table that kg exported. Move it, or name another folder.")


def _starts_with(path: Path, start: bytes) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(start)) == start


@contextmanager
def _failures(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}. Nothing was replaced.") from error
