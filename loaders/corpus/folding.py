"""Any text as ASCII bytes: `café` reads as `cafe`, and curly quotes as straight ones."""

import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from loaders.corpus.lookup import KEY_BYTES, Positions

_SIGNS = {"‘": "'", "’": "'", "ʼ": "'", "‐": "-", "‑": "-", "…": ".", "\u2028": "\n", "\u2029": "\n"}  # noqa: RUF001
_SILENT = 0  # stands for an accent that is a character of its own, or a soft hyphen


@dataclass(frozen=True)
class Folded:
    """`data` has a byte for each character of `text` but the silent ones, which were at `gaps`."""

    text: str
    data: NDArray[np.uint8]
    gaps: Positions

    @classmethod
    def of(cls, text: str) -> Self:
        data = np.frombuffer(fold(text), np.uint8)
        silent = np.flatnonzero(data == _SILENT)
        return cls(text, np.delete(data, silent) if len(silent) else data, silent - np.arange(len(silent)))

    def within(self, first: str, last: str) -> NDArray[np.bool_]:
        """Which bytes are among the characters from `first` to `last`."""
        return (self.data >= ord(first)) & (self.data <= ord(last))

    @cached_property
    def upper(self) -> NDArray[np.bool_]:
        """Which bytes are capitals, with as many more places at the end as `lower` has."""
        return np.concatenate([self.within("A", "Z"), np.zeros(KEY_BYTES, np.bool_)])

    @cached_property
    def lower(self) -> bytes:
        """The bytes in lower case, followed by the zeros that `word_keys` needs."""
        lower = self.upper.view(np.uint8) * np.uint8(ord("a") - ord("A"))
        lower[:-KEY_BYTES] += self.data
        return lower.tobytes()

    def in_text(self, at: Positions) -> Positions:
        """Where these ascending places of `data` are in `text`."""
        if not len(self.gaps):
            return at
        runs = np.diff(at.searchsorted(self.gaps), prepend=0, append=len(at))
        return at + np.arange(len(runs)).repeat(runs)


def fold(text: str) -> bytes:
    """One ASCII byte for each character."""
    if text.isascii():
        return text.encode()
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    data, wide = codes.astype(np.uint8), np.flatnonzero(codes > 127)
    distinct, which = np.unique(codes[wide], return_inverse=True)
    data[wide] = np.array([_plain(code) for code in distinct.tolist()], np.uint8)[which]
    return data.tobytes()


@cache
def _plain(code: int) -> int:
    """A character's plain letter, or a stand-in of the same class."""
    character = chr(code)
    if unicodedata.combining(character) or character == "\N{SOFT HYPHEN}":
        return _SILENT
    base = unicodedata.normalize("NFKD", character)[0]
    stand_in = "0" if character.isalnum() else '"' if character.isprintable() else " "
    return ord(_SIGNS.get(character, base if base.isascii() else stand_in))
