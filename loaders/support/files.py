"""Any file or URL, plain or compressed, as a stream of text blocks."""

import codecs
import io
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any, BinaryIO
from urllib.parse import unquote, urlsplit

import fsspec
import polars as pl

from cypher.errors import InputError

BLOCK_BYTES = 1 << 22
MAX_ROW = 1 << 26  # characters in a row of any format but running text, which has no limit
COMPRESSIONS = {".gz": "gzip", ".bz2": "bz2", ".xz": "xz", ".lzma": "lzma", ".zst": "zstd"}


class ReadError(InputError):
    """A file's bytes could not be had. Over a network, another try may succeed."""


@dataclass(frozen=True)
class Block:
    """A piece of a file, with the number of its first line."""

    url: str
    line: int
    text: str

    def lines(self) -> pl.DataFrame:
        """The `line` and `text` of each line that is not empty."""
        lines = pl.Series("text", [self.text]).str.split("\n").explode().to_frame()
        return lines.with_row_index("line", self.line).filter(pl.col("text") != "")

    def refuse(self, wrong: pl.DataFrame, problem: str) -> None:
        """Fail at the first of these lines, if there is one."""
        if len(wrong):
            raise InputError(f"{self.url}, line {wrong['line'][0]}: {wrong['text'][0][:80]!r} {problem}")


def is_web(url: str) -> bool:
    return url.startswith(("http://", "https://"))


def file_name(url: str) -> str:
    return PurePosixPath(unquote(urlsplit(url).path) if is_web(url) else url).name


def suffix(url: str) -> str:
    """What a name says of the format: `.csv` for `Reviews.CSV.gz`."""
    name = PurePosixPath(file_name(url).lower())
    return PurePosixPath(name.stem).suffix if name.suffix in COMPRESSIONS else name.suffix


def is_plain_file(url: str) -> bool:
    """Whether this is an uncompressed file of this machine, and no pipe."""
    return "://" not in url and not _compression(url) and Path(url).is_file()


def _compression(url: str) -> str | None:
    return COMPRESSIONS.get(PurePosixPath(file_name(url).lower()).suffix)


def locate(url: str) -> tuple[Any, str]:
    """The fsspec file system of a path or URL, and the path in it."""
    if "://" not in url:
        return fsspec.filesystem("file"), url
    if is_web(url):
        from aiohttp import ClientTimeout

        patience = ClientTimeout(sock_connect=60, sock_read=300)  # the default ends a stream after 5 minutes
        return fsspec.filesystem("http", client_kwargs={"timeout": patience, "trust_env": True}), url
    system, path = fsspec.core.url_to_fs(url)
    return system, path


@contextmanager
def reading(url: str) -> Iterator[None]:
    """Name the file in a failure to read it. Each file system and decompressor has errors of its own."""
    try:
        yield
    except (InputError, MemoryError):
        raise
    except FileNotFoundError as error:
        cause = f" ({error.__cause__})" if error.__cause__ else ""
        raise ReadError(f"{url}: no such file or folder{cause}.") from error
    except (Exception, pl.exceptions.PanicException) as error:
        raise ReadError(f"{url}: cannot be read: {str(error) or type(error).__name__}") from error


class _Metered(io.RawIOBase):
    """A file that tells `on_read` the size of each read."""

    def __init__(self, file: BinaryIO, on_read: Callable[[int], None]) -> None:
        self._file, self._on_read = file, on_read

    def read(self, size: int = -1) -> bytes:
        data = self._file.read(size)
        self._on_read(len(data))
        return data


@contextmanager
def opened(url: str, on_read: Callable[[int], None] | None = None) -> Iterator[BinaryIO]:
    """A file's bytes, decompressed as its name says. `on_read` gets the number of stored bytes that each read takes."""
    with reading(url):
        system, path = locate(url)
        compression = _compression(url)
        streamed: dict[str, Any] = {"block_size": 0} if is_web(url) else {}
        if streamed and compression:  # Some servers call a stored .gz an encoding, which the client would undo.
            streamed |= {"auto_decompress": False, "headers": {"Accept-Encoding": "identity"}}
        # fsspec would seek in a local file, which a pipe cannot do.
        with system.open(path, "rb", **streamed) if "://" in url else Path(path).open("rb") as file:
            yield fsspec.compression.compr[compression](_Metered(file, on_read) if on_read else file, mode="rb")


def read_text(url: str, encoding: str = "utf-8", on_read: Callable[[int], None] | None = None) -> Iterator[Block]:
    """A file's text, cut anywhere, with `\\n` for line ends and without a byte-order mark."""
    try:
        "".encode(encoding)
    except LookupError:
        raise InputError(f"--encoding {encoding} is unknown. Try utf-8, utf-16, cp1252 or latin-1.") from None
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    line, more = 1, True
    with opened(url, on_read) as file:
        while more:
            with reading(f"{url}, line {line} or later"):
                data = _next_bytes(file)
            more = len(data) == BLOCK_BYTES
            try:
                text = decoder.decode(data, final=not more)
            except UnicodeDecodeError as error:
                before = error.object[: error.start].decode(encoding, "replace")
                raise _not_text(url, line + before.count("\n"), encoding) from None
            except UnicodeError:
                raise _not_text(url, line, encoding) from None
            if b"\0" in data and "\0" in text:  # bytes are far quicker to search
                raise _not_text(url, line + text.count("\n", 0, text.index("\0")), encoding)
            yield Block(url, line, text.removeprefix("\ufeff"))
            line += text.count("\n")


def _next_bytes(file: BinaryIO) -> bytes:
    """A full block, however the network delivers it, so that the same file is always cut alike."""
    parts, missing = [], BLOCK_BYTES
    while missing and (part := file.read(missing)):
        parts.append(part)
        missing -= len(part)
    return b"".join(parts)


def _not_text(url: str, line: int, encoding: str) -> InputError:
    return InputError(
        f"{url}, line {line}: not {encoding} text. If it is text, name its encoding with --encoding, such as "
        "utf-16 or cp1252. If it is a binary file or an archive, leave it out or unpack it."
    )


def joined(blocks: Iterable[Block], limit: int) -> str:
    """The whole text of a file that may hold at most `limit` characters."""
    texts, size = [], 0
    for block in blocks:
        if (size := size + len(block.text)) > limit:
            raise InputError(f"{block.url}: such a file may hold at most {limit >> 20} MB.")
        texts.append(block.text)
    return "".join(texts)


def read_blocks(url: str, encoding: str = "utf-8") -> Generator[Block]:
    """A file's text in blocks of whole lines. There is always one."""
    return whole_rows(read_text(url, encoding))


def whole_rows(blocks: Iterable[Block], cut: str = "\n") -> Generator[Block]:
    """The same text in blocks that end just after the first character of `cut`, which is a line end."""
    held = None
    for block in blocks:
        if held is None:
            held = block
            continue
        if end := held.text.rfind(cut) + 1:
            yield Block(held.url, held.line, held.text[:end])
        rest = held.text[end:]
        held = Block(block.url, block.line - rest.count("\n"), rest + block.text)
        if len(rest) > MAX_ROW:
            raise InputError(f"{held.url}, line {held.line}: a row may hold at most {MAX_ROW >> 20} MB.")
    if held:
        yield held
