"""The files behind the corpus arguments."""

import logging
import os
import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from glob import glob
from itertools import takewhile
from pathlib import Path
from typing import Any

from cypher.errors import InputError
from loaders.corpus.reading import EACH_FILE, KB_MARKER, Reading, chosen_format, parse_years
from loaders.support.checkpoints import fingerprint
from loaders.support.files import file_name, is_web, locate, reading, suffix

log = logging.getLogger(__name__)

# What comes with a corpus but is no part of it: notes, indexes, totals, checksums and systems' litter.
_EXTRAS = re.compile(
    r"""[.~].* | .*~ | __macosx | _success | thumbs\.db | desktop\.ini | .*\.(idx|md5|sha1|sha256|crc)
    | (readme|licen[cs]e|copying)([-_.].*)? | index(\.(html?|txt))? | (md5|sha\d+)sums(\.txt)?
    | vocab(_cs)?(\.gz)? | total | (.*-)?total_?counts(-.*|\.txt)?""",
    re.IGNORECASE | re.VERBOSE,
)
_NOT_TEXT = re.compile(
    r"""\.( jpe?g | png | gif | bmp | tiff? | webp | heic | avif | ico | svg | psd | mp[34] | wav | mov
    | pdf | epub | rtf | (doc|xls|ppt)[xm]? | od[tspg] | pages | numbers | key | css | js | woff2? | ttf | dump )""",
    re.VERBOSE,
)
_VERSION_FIELDS = {"size", "mtime", "etag", "last-modified", "lastmodified", "updated", "blob_id", "created"}

Info = dict[str, Any]


@dataclass(frozen=True)
class Source:
    """One corpus file, by absolute path or URL. `stamp` changes whenever its content or its reading does."""

    url: str
    name: str
    stamp: str
    reading: Reading
    size: int = 1  # in stored bytes, or 1 where that is unknown


def find_sources(
    corpora: Iterable[str | Path],
    encoding: str = "utf-8",
    years: str | None = None,
    text_column: str | None = None,
    input_formats: Sequence[str] | None = None,
    group_by: str | None = None,
) -> list[Source]:
    """Every file that these files, folders, globs and URLs name, once each and in a fixed order.

    Each of `input_formats` is `FORMAT` or `PATTERN=FORMAT`. `group_by` is a column, or "file" for a group for each
    file, which is named by its path from the folder that holds all the files.
    """
    span = parse_years(years) if years else None
    with ThreadPoolExecutor(16) as pool:  # each of a thousand URLs takes a request
        listed = [file for files in pool.map(_files, map(str, corpora)) for file in files]
    folders = [url.partition("::")[0].split("/")[:-1] for url, _ in listed]
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, zip(*folders, strict=False))))
    sources: dict[Hashable, Source] = {}
    for url, info in sorted(listed, key=lambda file: file[0]):
        name = _printable(file_name(url))
        how = Reading(encoding, span, text_column, chosen_format(name, input_formats or ()))
        if group_by == EACH_FILE:
            address = url.partition("?")[0] if is_web(url) else url  # A query may hold a secret.
            how = replace(how, group=_printable(address.split("/", shared)[-1]))
        else:
            how = replace(how, group_column=group_by)
        version = sorted((key, value) for key, value in info.items() if key.lower() in _VERSION_FIELDS)
        sources.setdefault(_identity(url), Source(url, name, fingerprint(version, how), how, info.get("size") or 1))
    return list(sources.values())


def _printable(name: str) -> str:
    return "".join(character if character.isprintable() else "?" for character in name) or "?"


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
        names = ", ".join(map(_printable, skipped[:10]))
        log.info("Skipped in %s, as no text or no part of the corpus: %s%s", corpus, names, more)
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
        if _EXTRAS.fullmatch(file_name(url)) or _is_knowledge_base(url):
            skipped.append(file_name(url))
            continue
        with reading(url):
            info, identity = system.info(path), _identity(url)
        if identity in seen:
            continue
        seen.add(identity)
        if info["type"] == "directory" or url.endswith("/"):
            yield from _walk(system, corpus, system.ls(path, detail=False), skipped, seen)
        elif info["type"] == "file" and not _NOT_TEXT.fullmatch(suffix(url)):
            yield url, info
        else:
            skipped.append(file_name(url))


def _is_knowledge_base(url: str) -> bool:
    """Whether a path is the folder of a knowledge base, or lies in one."""
    folders = () if "://" in url else (Path(url), *Path(url).parents)
    return any(os.path.isfile(folder / KB_MARKER) for folder in folders)  # noqa: PTH113  (Path.is_file may raise)


def _url(system: Any, corpus: str, path: str) -> str:
    """The name under which any process finds a path of the argument's file system."""
    if "://" not in corpus or corpus.startswith("file://"):
        return str(Path(path).parent.resolve() / Path(path).name)  # a link's own name tells its format
    _, chained, container = corpus.partition("::")  # as in zip://*.txt::books.zip
    return path if is_web(corpus) else f"{system.unstrip_protocol(path)}{chained}{container}"
