"""The files behind the corpus arguments."""

import logging
import re
from collections.abc import Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from glob import glob
from pathlib import Path
from typing import Any

from cypher.errors import InputError
from loaders.support.checkpoints import fingerprint
from loaders.support.files import file_name, is_web, locate, reading

log = logging.getLogger(__name__)

# What comes with a corpus but is no part of it: notes, indexes, totals, checksums and systems' litter.
_EXTRAS = re.compile(
    r"""[.~].* | .*~ | __macosx | _success | thumbs\.db | desktop\.ini | .*\.(idx|md5|sha1|sha256|crc)
    | (readme|licen[cs]e|copying)([-_.].*)? | index(\.(html?|txt))? | (md5|sha\d+)sums(\.txt)?
    | vocab(_cs)?(\.gz)? | total | (.*-)?total_?counts(-.*|\.txt)?""",
    re.IGNORECASE | re.VERBOSE,
)
_VERSION_FIELDS = {"size", "mtime", "etag", "last-modified", "lastmodified", "updated", "blob_id", "created"}

Info = dict[str, Any]


@dataclass(frozen=True)
class Reading:
    """How to read a corpus. `years` is a first and a last year."""

    encoding: str = "utf-8"
    years: tuple[int, int] | None = None
    text_column: str | None = None


@dataclass(frozen=True)
class Source:
    """One corpus file, by absolute path or URL. `stamp` changes whenever its content or its reading does."""

    url: str
    name: str
    stamp: str
    reading: Reading = Reading()


def find_sources(
    corpora: Iterable[str | Path],
    encoding: str = "utf-8",
    years: str | None = None,
    text_column: str | None = None,
) -> list[Source]:
    """Every file that these files, folders, globs and URLs name, once each and in a fixed order."""
    how = Reading(encoding, _years(years) if years else None, text_column)
    with ThreadPoolExecutor(16) as pool:  # each of a thousand URLs takes a request
        listed = [file for files in pool.map(_files, map(str, corpora)) for file in files]
    found: dict[Hashable, Source] = {}
    for url, info in sorted(listed, key=lambda file: file[0]):
        version = sorted((key, value) for key, value in info.items() if key.lower() in _VERSION_FIELDS)
        name = "".join(c if c.isprintable() else "?" for c in file_name(url)) or "?"
        found.setdefault(_identity(url), Source(url, name, fingerprint(version, how), how))
    return list(found.values())


def _years(span: str) -> tuple[int, int]:
    if found := re.fullmatch(r"([0-9]{4})?([-:])?([0-9]{4})?", span.replace(" ", "")):
        first, dash, last = found.groups()
        years = int(first or 0), int(last or (9999 if dash else first or -1))
        if years[0] <= years[1]:
            return years
    raise InputError(f"--years {span} is not a range of years, such as 1950-2019, 1950- or 2019.")


def _identity(url: str) -> Hashable:
    """Equal for all the names of a file, links included."""
    if "://" in url:
        return url
    status = Path(url).stat()
    return (status.st_dev, status.st_ino) if status.st_ino else Path(url).resolve()


def _files(corpus: str) -> list[tuple[str, Info]]:
    """The files of one argument. One that is named outright is never skipped."""
    if not corpus:
        raise InputError("A corpus's name is empty.")
    skipped: list[str] = []
    with reading(corpus):
        system, path = locate(corpus)
        if re.search(r"[*?[]", path.partition("?")[0] if is_web(corpus) else path) and not system.exists(path):
            # fsspec would take brackets in the working folder's name for a part of the pattern.
            paths = system.glob(path) if "://" in corpus else glob(path, recursive=True)  # noqa: PTH207
            files = list(_walk(system, corpus, paths, skipped, set()))
        elif (info := system.info(path))["type"] == "directory" or (is_web(corpus) and path.endswith("/")):
            files = list(_walk(system, corpus, system.ls(path, detail=False), skipped, set()))
        else:
            files = [(_url(system, corpus, info["name"]), info)]
    if skipped:
        more = f" and {len(skipped) - 10} more" if len(skipped) > 10 else ""
        log.info("Skipped in %s, as no part of the corpus: %s%s", corpus, ", ".join(skipped[:10]), more)
    if not files:
        raise InputError(f"{corpus}: no corpus file is there.")
    return files


def _walk(
    system: Any, corpus: str, paths: list[str], skipped: list[str], seen: set[Hashable]
) -> Iterator[tuple[str, Info]]:
    for path in sorted(paths):
        url = _url(system, corpus, path)
        if is_web(url) and "?" in url:  # an index page's links to itself, sorted another way
            continue
        if _EXTRAS.fullmatch(file_name(url)):
            skipped.append(file_name(url))
            continue
        with reading(url):
            info, identity = system.info(path), _identity(url)
        if identity in seen:
            continue
        seen.add(identity)
        if info["type"] == "directory" or url.endswith("/"):
            yield from _walk(system, corpus, system.ls(path, detail=False), skipped, seen)
        elif info["type"] == "file":
            yield url, info
        else:
            skipped.append(file_name(url))


def _url(system: Any, corpus: str, path: str) -> str:
    """The name under which any process finds a path of the argument's file system."""
    if "://" not in corpus or corpus.startswith("file://"):
        return str(Path(path).parent.resolve() / Path(path).name)  # a link's own name tells its format
    _, chained, container = corpus.partition("::")  # as in zip://*.txt::books.zip
    return path if is_web(corpus) else f"{system.unstrip_protocol(path)}{chained}{container}"
