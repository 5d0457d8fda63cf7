"""Any file or URL, plain or compressed, as a stream of text blocks."""

import codecs
import io
import lzma
import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import fsspec
from backports.zstd import ZstdError

from cypher.errors import InputError

BLOCK_BYTES = 1 << 21


@dataclass(frozen=True)
class Block:
    """A piece of a file, with the number of its first line."""

    url: str
    line: int
    text: str


def read_blocks(url: str, encoding: str = "utf-8", cuts: tuple[str, ...] = ("\n",)) -> Iterator[Block]:
    """Blocks that each end at the first of `cuts` that they contain."""
    line, rest = 1, ""
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding)(), translate=True)
    try:
        with fsspec.open(url, compression="infer") as file:
            while data := file.read(BLOCK_BYTES):
                text = (rest + decoder.decode(data)).removeprefix("\ufeff")
                end = next((at + len(cut) for cut in cuts if (at := text.rfind(cut)) > 0), len(text))
                yield Block(url, line, text[:end])
                line, rest = line + text.count("\n", 0, end), text[end:]
            yield Block(url, line, rest + decoder.decode(b"", final=True))
    except UnicodeDecodeError as error:
        line += rest.count("\n") + error.object.count(b"\n", 0, error.start)
        raise InputError(
            f"{url}, line {line}: not {encoding} text. Name its encoding with --encoding."
        ) from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError, ZstdError) as error:
        raise InputError(f"{url}, line {line}: {error}") from error
