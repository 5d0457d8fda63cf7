"""Tables kept on disk under a fingerprint of all that they were made from. They can be deleted at any time."""

import hashlib
from collections.abc import Callable
from functools import cache
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from typing import TypeVar

import polars as pl

from loaders.support.atomic import write_whole
from loaders.support.cache import cached

T = TypeVar("T")
Rowwise = Callable[[pl.DataFrame], pl.DataFrame]  # adds columns to each row, whatever the other rows are


def fingerprint(*ingredients: object) -> str:
    """A short name that changes with the `repr` of any ingredient."""
    return hashlib.sha256(repr(ingredients).encode()).hexdigest()[:16]


@cache
def code_fingerprint(*packages: str) -> str:
    """A fingerprint of these packages' code and data, so that another release never reuses what this one made."""
    paths = [path for package in packages for path in sorted(Path(str(files(package))).rglob("*"))]
    kinds = (".py", ".toml", ".json", ".tsv", ".npz", ".cypher", ".txt")
    return fingerprint(*(file.read_bytes() for file in paths if file.suffix in kinds))


def checkpoint(folder: Path | None, name: str, make: Callable[[], pl.DataFrame]) -> pl.DataFrame:
    """The table `name` in `folder`, which `make` computes unless it is there. No folder means no keeping."""
    return lazy_checkpoint(folder, name, make).collect()


def lazy_checkpoint(folder: Path | None, name: str, make: Callable[[], pl.DataFrame]) -> pl.LazyFrame:
    """A `checkpoint` that stays on disk until it is collected."""
    if folder is None:
        return make().lazy()
    path = _path(folder, name)
    if path.exists():
        path.touch()
    else:
        table = make()
        folder.mkdir(parents=True, exist_ok=True)
        save(table, path)
    return pl.scan_parquet(path, glob=False)


def is_kept(folder: Path | None, name: str) -> bool:
    """Whether the `checkpoint` of this name is there."""
    return folder is not None and _path(folder, name).exists()


def _path(folder: Path, name: str) -> Path:
    return folder / f"{name}.parquet"


def by_row(folder: Path | None, name: str, make: Rowwise, keys: pl.DataFrame) -> pl.DataFrame:
    """The rows of `make(keys)`, in any order. Those that the last call under this name had are not made again."""
    if folder is None:
        return make(keys)
    path = folder / f"{name}.parquet"
    kept = [pl.read_parquet(path, glob=False).join(keys, keys.columns, "semi")] if path.exists() else []
    table = pl.concat([*kept, make(keys.join(kept[0], keys.columns, "anti") if kept else keys)])
    folder.mkdir(parents=True, exist_ok=True)
    save(table, path)
    return table


def cached_object(name: str, make: Callable[[], T]) -> T:
    """As `cached_table`, for an object. Its arrays are mapped into memory, so only what is read costs anything."""
    import joblib

    folder = cached(f"derived-{name}", lambda new: joblib.dump(make(), new / "object.joblib"))
    found: T = joblib.load(folder / "object.joblib", mmap_mode="c")
    return found


def cached_table(name: str, make: Callable[[], pl.DataFrame]) -> pl.DataFrame:
    """A table that depends on WordNet alone, and so is kept in the user's cache for all knowledge bases."""
    folder = cached(f"derived-{name}", lambda new: save(make(), new / "table.parquet"))
    return pl.read_parquet(folder / "table.parquet", glob=False)


def save(table: pl.DataFrame, path: Path) -> None:
    """Write it whole or not at all. A full disk is an `OSError`, which it would not be from polars."""
    table.write_parquet(content := BytesIO(), compression="lz4")
    write_whole(path, content.getbuffer())


def forget_unused(folder: Path, since: float) -> None:
    """Delete the checkpoints in `folder` that nothing has made or read since this time."""
    for path in folder.glob("*.par*"):
        if path.stat().st_mtime < since - 2:  # some file systems keep times to two seconds
            path.unlink()
