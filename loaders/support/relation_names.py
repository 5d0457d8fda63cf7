"""A relation's name, its edge type, and the ways in which people type either."""

import re
from collections.abc import Iterable


def edge_type(name: str) -> str:
    """`HAS_TASTE` for `hasTaste`, and `USED_FOR` for `UsedFor` or `used for`."""
    parted = "".join(" " * (a.islower() and b.isupper()) + b for a, b in zip(f" {name}", name, strict=False))
    return "_".join(re.findall(r"[^\W_]+", parted)).upper()


def meant(text: str, names: Iterable[str]) -> list[str]:
    """The names that `text` may stand for, the exact one first: `taste`, `HAS_TASTE` and `hasTaste` are alike."""
    known = sorted(names, key=lambda name: name != text)
    matches = ([name for name in known if letters(name) == start + letters(text)] for start in ("", "has", "evokes"))
    return next(filter(None, matches), [])


def letters(name: str) -> str:
    """What all spellings of a name have in common."""
    return "".join(filter(str.isalnum, name.casefold()))
