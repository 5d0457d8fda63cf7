"""A commonsense knowledge graph that you build from your own text.

import kg

with kg.open("kb") as kb:
    print(kb.show("lemon").assertions)
"""

from os import PathLike
from typing import TYPE_CHECKING

from cypher.errors import InputError, KgError, SetupError, StoreError

if TYPE_CHECKING:
    from kg.query.base import KnowledgeBase

__all__ = ["InputError", "KgError", "KnowledgeBase", "SetupError", "StoreError", "open"]


def open(path: str | PathLike[str] | None = None) -> "KnowledgeBase":
    """The knowledge base in `path`, else in `$KG_HOME`, else in `./kb`. Its server starts if need be."""
    from pathlib import Path

    from kg.home import Home
    from kg.query.base import KnowledgeBase

    return KnowledgeBase(Home.locate(None if path is None else Path(path)).connect())


if not TYPE_CHECKING:

    def __getattr__(name):
        """The driver is slow to import, so `KnowledgeBase` is loaded when it is first used."""
        if name != "KnowledgeBase":
            raise AttributeError(f"module 'kg' has no attribute {name!r}")
        from kg.query.base import KnowledgeBase

        return KnowledgeBase
