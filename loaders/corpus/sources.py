"""The files behind the corpus arguments."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import fsspec

from cypher.errors import InputError


@dataclass(frozen=True)
class Source:
    """One corpus file. `stamp` changes whenever its content or the way to read it does."""

    url: str
    name: str
    stamp: str
    encoding: str = "utf-8"


def find_sources(
    corpora: Iterable[str | Path],
    encoding: str = "utf-8",
    years: str | None = None,
    text_column: str | None = None,
) -> list[Source]:
    """Every file that these files, folders and URLs name, once each and in a fixed order."""
    found = {}
    for corpus in corpora:
        system, path = fsspec.core.url_to_fs(str(corpus))
        if not system.exists(path):
            raise InputError(f"{corpus}: no such file or folder.")
        for file in system.find(path):
            url = system.unstrip_protocol(file)
            found[url] = Source(url, file.rsplit("/")[-1], f"{system.ukey(file)} {encoding}", encoding)
    return [found[url] for url in sorted(found)]
